// Eleventy has no types of its own. This is the part of it that the site uses.

declare module "@11ty/eleventy" {
  export interface Config {
    addGlobalData(name: string, read: () => unknown): void;
    addPassthroughCopy(targets: string | Record<string, string>): void;
    addTemplate<Data>(name: string, template: { data: object; render(data: Data): string }): void;
    addWatchTarget(glob: string): void;
    on(event: "eleventy.before", run: () => unknown): void;
    on(event: "eleventy.after", run: (build: { results: Written[] }) => unknown): void;
    setTemplateFormats(formats: string[]): void;
  }

  export interface Written {
    outputPath: string;
    content: string;
  }

  export default class Eleventy {
    constructor(
      input: string,
      output: string,
      options: { quietMode: boolean; runMode: "build" | "watch"; config(config: Config): void },
    );
    disableLogger(): void;
    init(): Promise<void>;
    write(): Promise<unknown>;
    watch(): Promise<void>;
  }
}
