import { familyContract } from "../../../../test/support/family-contract.ts";
import { fakeWecom } from "./fake-wecom.ts";

familyContract(fakeWecom, { newcomer: "wangwu" });
