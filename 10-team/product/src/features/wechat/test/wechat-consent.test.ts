// Needs: approvals
import { consentContract } from "../../../../test/support/consent-contract.ts";
import { fakeWechat } from "./fake-wechat.ts";

consentContract(fakeWechat, { canEdit: false });
