import { channelContract } from "./support/channel-contract.ts";
import { fakeTelegram } from "./support/fake-telegram.ts";

channelContract(fakeTelegram);
