import { familyContract } from "../../../../test/support/family-contract.ts";
import { fakeTelegram } from "./fake-telegram.ts";

familyContract(fakeTelegram, { newcomer: "33" });
