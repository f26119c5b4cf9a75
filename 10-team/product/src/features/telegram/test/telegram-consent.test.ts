// Needs: approvals
import { consentContract } from "../../../../test/support/consent-contract.ts";
import { fakeTelegram } from "./fake-telegram.ts";

consentContract(fakeTelegram, { canEdit: true });
