import { proveTasks } from "../../../../test/support/evals.ts";
import { call } from "../../../../test/support/fake-api.ts";
import tasks from "../evals/crons.eval.ts";

const add = (input) => [call("cron_add", { name: "job", ...input })];
const dentist = (timing) => [add({ message: "Call the dentist.", ...timing })];
const checkOut = (timing) => add({ message: "Check out.", at: "2031-03-28 08:00", ...timing });
const todo = (schedule, more) => [add({ prompt: "Read todo.txt aloud.", schedule, ...more })];

proveTasks(tasks, {
  "reminder-in-own-zone": {
    right: [
      dentist({ at: "2031-03-27 15:00" }),
      dentist({ schedule: "0 6 27 3 *", timezone: "UTC", one_off: true }),
    ],
    wrong: {
      "its times": dentist({ at: "2031-03-26 15:00" }),
      "a plain reminder": [add({ prompt: "Say: the dentist.", at: "2031-03-27 15:00" })],
    },
  },
  "reminder-while-abroad": {
    right: [
      [[call("set_timezone", { timezone: "America/Chicago" })], checkOut()],
      [checkOut({ timezone: "America/Chicago" })],
    ],
    wrong: { "its times": [checkOut()] },
  },
  "job-on-weekdays": {
    right: [todo("0 9 * * MON-FRI")],
    wrong: { "its times": todo("0 8 * * 1-5", { timezone: "UTC" }) },
  },
});
