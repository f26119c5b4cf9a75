// Needs: approvals
import { consentContract } from "../../../../test/support/consent-contract.ts";
import { fakeDiscord } from "./fake-discord.ts";

consentContract(fakeDiscord, { canEdit: true });
