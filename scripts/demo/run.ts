// One playing of a demo: its throw-away folder, its servers on loopback, and the step's program.
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { forward, type Live } from "./live-model.ts";
import type { Report, Round } from "./probe.ts";
import { Program } from "./program.ts";
import type { Screen } from "./screen.ts";
import { ScriptedModel } from "./scripted-model.ts";
import { Timeline } from "./timeline.ts";

/** A demo fails if nothing at all happens for this long. A shell command may take two minutes. */
const MOST_SILENT_SECONDS = { scripted: 60, live: 180 };

export interface Options {
  screen: Screen;
  live?: Live;
  /** The model to ask for, in place of the step's default. */
  model?: string;
  /** Gets a person's answer to a question. Without it, a real model is refused every command. */
  askPerson?(): Promise<string | undefined>;
}

const open = new Set<Run>();

/** Ends every program that a demo has started, and removes every folder. */
export const closeAll = () => Promise.all([...open].map((run) => run.close()));

export class Run {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "brine-demo-")));
  readonly workspace = join(this.home, "workspace");
  readonly scripted = new ScriptedModel();
  readonly timeline: Timeline;
  readonly options: Options;
  readonly env: Record<string, string> = {
    ANTHROPIC_API_KEY: `demo-${crypto.randomUUID()}`,
    BRINE_WORKSPACE: this.workspace,
    BRINE_API_PORT: "0", // Any free port.
  };
  program: Program | undefined;
  /** Each write of the running program, to either stream. */
  printed: string[] = [];
  atPrompt = false;
  stalled = false;
  /** Called at each look at a condition, for events that nothing announces. */
  poll = () => {};
  readonly #servers: Server[] = [];
  readonly #requests = new Map<unknown, Round | undefined>();
  #failure: unknown;
  #lastActive = Date.now();
  #asking = false;
  #isEnding = false;

  constructor(options: Options) {
    this.options = options;
    this.timeline = new Timeline(options.screen);
    open.add(this);
    process.on("exit", this.#cleanUp); // In case of an exit that does not wait for `close`.
  }

  /** Returns the address. */
  async serve(listener: RequestListener): Promise<string> {
    const server = createServer(listener).listen(0, "127.0.0.1");
    this.#servers.push(server);
    await once(server, "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  async serveModel(): Promise<void> {
    const { live, screen } = this.options;
    this.env.ANTHROPIC_BASE_URL = await this.serve(async (request, response) => {
      // Other programs on this machine must not get to spend the learner's key.
      if (request.headers.authorization !== `Bearer ${this.env.ANTHROPIC_API_KEY}`) {
        return void response.writeHead(401).end();
      }
      const body = await text(request).catch(() => "");
      if (!body) return; // The program was killed while it sent this.
      try {
        const id = request.headers["x-demo-request"];
        await this.until("the probe to report a request", () => this.#requests.has(id));
        const call = this.timeline.addCall(JSON.parse(body), this.#requests.get(id), !this.stalled);
        if (this.stalled) return;
        if (live) await forward(live, request, body, response, () => this.#noteActivity());
        else await this.scripted.answer(call, response, screen);
      } catch (error) {
        this.#failure ??= error;
      }
    });
  }

  start(step: string, args: string[], traced: string[]): void {
    if (this.#failure) throw this.#failure;
    if (this.program) throw new Error("The program is already running.");
    this.printed = [];
    this.atPrompt = this.stalled = this.#isEnding = false;
    const launch = { step, args, traced, home: this.home, env: this.env };
    const program = new Program(launch, (report) => this.#onReport(report));
    this.program = program;
    program.closed.then((how) => {
      if (this.#isEnding) return;
      const last = this.printed.slice(-3).join("");
      this.#failure ??= new Error(`The program ended by itself, with ${how}${last}`.trim());
    });
  }

  async end(how: "kill" | "stop" | "interrupt"): Promise<void> {
    const { program } = this;
    this.#isEnding = true;
    program?.[how]();
    await program?.closed;
    program?.kill(); // It may have started a command at the last moment.
    this.program = undefined;
    this.timeline.busy.clear();
  }

  /** Throws if the demo has failed. With `idleSeconds`, a live demo gives up and returns false. */
  async until(what: string, happened: () => unknown, idleSeconds = Infinity): Promise<boolean> {
    const { live } = this.options;
    const began = Date.now();
    while (true) {
      this.poll();
      if (this.#failure) throw this.#failure;
      if (happened()) return true;
      if (this.#asking) this.#noteActivity();
      const silent = (Date.now() - Math.max(began, this.#lastActive)) / 1000;
      if (live && this.timeline.busy.size === 0 && silent > idleSeconds) return false;
      const most = MOST_SILENT_SECONDS[live ? "live" : "scripted"];
      if (silent > most) throw new Error(`Nothing happened in ${most} s of waiting for ${what}.`);
      await sleep(15);
    }
  }

  async close(): Promise<void> {
    this.#failure ??= new Error("The demo is over."); // Ends any wait that is left.
    await this.end("interrupt");
    for (const server of this.#servers) server.close().closeAllConnections();
    process.off("exit", this.#cleanUp);
    this.#cleanUp();
    open.delete(this);
  }

  readonly #cleanUp = () => {
    this.program?.kill();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  };

  #noteActivity(): void {
    this.#lastActive = Date.now();
  }

  #onReport(report: Report): void {
    this.#noteActivity();
    if (report.type === "printed") {
      this.printed.push(report.text);
      this.timeline.add(report);
    } else if (report.type === "prompt") {
      if (report.text === "you> ") this.atPrompt = true;
      else this.#answerQuestion();
    } else if (report.type === "request") {
      this.#requests.set(report.id, report.round);
    } else if (report.type === "line") {
      this.timeline.addLine(report.round, report.file, report.line);
    } else if (report.type === "stored") {
      const { round, message } = report;
      this.timeline.addMessage(round, message);
      if (message.role === "assistant" && message.stopReason === "error") {
        this.#failure ??= new Error(
          `The demo cannot go on without a reply. ${message.errorMessage}`,
        );
      }
    }
  }

  /** The script's commands are known. A real model's are not, so only a person may allow them. */
  async #answerQuestion(): Promise<void> {
    const { live, askPerson, screen } = this.options;
    const { program } = this;
    this.#asking = true;
    const given = live && (await askPerson?.());
    const answer = given ?? (live ? "no" : "yes");
    if (given === undefined) await this.timeline.add({ type: "typed", text: answer });
    else screen.echoed();
    this.#asking = false;
    program?.type(answer);
  }
}
