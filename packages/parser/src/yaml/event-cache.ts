import type { Event } from "js-yaml";

/** The events of a file's documents by their text, so that an edit parses only the document that it is in. */
export class YamlEventCache {
  private readonly byText = new Map<string, Event[]>();
  private earlier: YamlEventCache | undefined;

  /** The cache of the file's last version. Only what is asked for again is kept. */
  follow(earlier: YamlEventCache | undefined): void {
    this.earlier = earlier;
  }

  get(text: string, parse: (text: string) => Event[]): Event[] {
    const events = this.earlier?.byText.get(text) ?? parse(text);
    this.byText.set(text, events);
    return events;
  }
}
