// Needs: approvals
import { consentContract } from "../../../../test/support/consent-contract.ts";
import { fakeWecom } from "./fake-wecom.ts";

const closings = /^\((Received|The answer will follow)\.\)$/;
consentContract(fakeWecom, { canEdit: false, closings });
