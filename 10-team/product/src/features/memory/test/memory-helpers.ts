// What both files of tests of memory use.

import { call } from "../../../../test/support/fake-api.ts";

export const FOOD = {
  "memories/topics/food.md": "# Food\n\n- Allergic to peanuts.\n- Likes dill.\n",
};
export const lastRequest = ({ api }) => JSON.stringify(api.requests.at(-1));

export async function use(home, tool, input, options) {
  home.api.script([call(tool, input)]);
  await home.say(["Go"], options);
  return home.api.results().at(-1).text;
}
