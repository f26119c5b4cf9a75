// Checks that each agent's model has a key and an address. With --test, it also calls each model.

import type { Llm } from "../../../../src/core/model.ts";
import { keyRing } from "../../base/resilience/keys.ts";
import { chooseLlm } from "../../config/config.ts";
import { keyNameOf } from "../../core/providers.ts";
import { describeError } from "../../lib/errors.ts";
import { COMMAND } from "../../lib/name.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { type Check, listOf, type Say } from "./checks.ts";
import type { DoctorFlags } from "./command.ts";
import type { Subject } from "./subject.ts";

export function modelCheck(subject: Subject, flags: DoctorFlags, terminal: Terminal): Check {
  const { config, env, options } = subject;

  async function models(say: Say): Promise<void> {
    const keys = keyRing(subject.spares, subject.reading(say), options.now);
    const own = subject.agents(say).all();
    const used =
      own.length > 0
        ? own.map(({ llm }) => llm)
        : [chooseLlm(env, [config.llm, options.llm], keys)];
    const idOf = (llm: Llm) => JSON.stringify([llm.wanted, llm.model, llm.api_base, llm.api_key]);
    for (const llm of new Map(used.map((each) => [idOf(each), each])).values()) {
      await model(llm, say);
    }
    const spares = keys.stored().flatMap(({ name, api_key }) => (api_key ? name : []));
    if (spares.length > 0) say.ok(listOf(spares, "spare key"));
  }

  async function model(llm: Llm, say: Say): Promise<void> {
    const name = `${llm.wanted}/${llm.model}`;
    if (llm.provider === "practice") {
      const fix = `Run \`${COMMAND} init\`, or set ${keyNameOf(llm.wanted)} in .env.`;
      return say.fault(`${name} has no key, so only the practice model can answer.`, fix);
    }
    if (llm.provider === "other" && !llm.api_base) return say.fault(`${name} has no address.`);
    const untried = flags.live ? "" : ". It was not called: --live does that.";
    if (!flags.test) return say.ok(`${name} is set up${untried}`);
    const { tryModel } = await import("../test-chat/tool-round.ts");
    try {
      await tryModel(llm, options, terminal);
      say.ok(`${name} answered a test call`);
    } catch (error) {
      say.fault(`The test call to ${name} failed. ${describeError(error)}`);
    }
  }

  return {
    name: "model",
    fix: `Run \`${COMMAND} init\`, or check llm in the config.`,
    run: models,
  };
}
