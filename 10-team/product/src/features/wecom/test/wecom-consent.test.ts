// Needs: approvals
import { consentContract } from "../../../../test/support/consent-contract.ts";
import { fakeWecom } from "./fake-wecom.ts";

consentContract(fakeWecom, { canEdit: false });
