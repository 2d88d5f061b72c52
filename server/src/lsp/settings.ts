import { type Connection, DidChangeConfigurationNotification, Emitter } from "vscode-languageserver/node";
import { messageOf } from "../errors";
import type { ClientAbilities } from "./abilities";

/** The `sayonce` section, which any client may fill with anything. */
type Section = { diagnostics?: { scope?: unknown }; hover?: { nearestSentence?: unknown } } | null | undefined;

/** The editor's settings. What counts as a finding is for `.sayonce.json` to say, so that the command agrees. */
export class Settings {
  private section: Section;
  private readonly changed = new Emitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly connection: Connection) {}

  get diagnoseWorkspace(): boolean {
    return this.section?.diagnostics?.scope === "workspace";
  }

  get hoverNearestSentence(): boolean {
    return this.section?.hover?.nearestSentence === true;
  }

  follow(client: ClientAbilities): void {
    const { connection } = this;
    const warn = (error: unknown): void => connection.console.warn(`Cannot read the settings: ${messageOf(error)}`);
    const pull = (): void => {
      connection.workspace.getConfiguration("sayonce").then((section) => this.set(section as Section), warn);
    };
    connection.onDidChangeConfiguration(({ settings }) => {
      const pushed = (settings as { sayonce?: Section } | null)?.sayonce;
      if (pushed || !client.answersConfiguration) this.set(pushed);
      else pull();
    });
    if (client.announcesConfiguration) {
      connection.client.register(DidChangeConfigurationNotification.type, { section: "sayonce" }).catch(warn);
    }
    if (client.answersConfiguration) pull();
  }

  private set(section: Section): void {
    this.section = section;
    this.changed.fire();
  }
}
