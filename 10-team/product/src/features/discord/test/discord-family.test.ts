import { familyContract } from "../../../../test/support/family-contract.ts";
import { fakeDiscord } from "./fake-discord.ts";

familyContract(fakeDiscord, { newcomer: "33" });
