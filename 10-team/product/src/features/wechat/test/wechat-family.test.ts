import { familyContract } from "../../../../test/support/family-contract.ts";
import { fakeWechat } from "./fake-wechat.ts";

familyContract(fakeWechat, { newcomer: "o3@im.wechat" });
