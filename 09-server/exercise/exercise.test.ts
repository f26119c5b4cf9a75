import { expect, test } from "vitest";
import { apiServer } from "../test/support/http.ts";

test("GET /usage/{day} gives one day's totals, to the token's holder alone", async () => {
  const { http, say } = await apiServer();
  await say("Hello");
  expect((await http("GET /usage/2031-01-02")).body).toMatchObject({ calls: 1 });
  expect((await http("GET /usage/2031-01-01")).body).toMatchObject({ calls: 0 });
  expect((await http("GET /usage/..%2Fsecret")).status).toBe(422);
  expect((await http("GET /usage/2031-01-02", undefined, { authorization: null })).status).toBe(
    401,
  );
});
