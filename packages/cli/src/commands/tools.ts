import { readToolList } from "@adl/model";
import {
  absolutePath,
  nodeFileSystem,
  parseJson,
  proxiedFetch,
  readSourceFile,
  reasonOf,
  UsageError,
} from "@adl/workspace";
import { Command, InvalidArgumentError } from "commander";
import { collect } from "../compile-options.ts";
import type { Server } from "../mcp/list-tools.ts";
import { escapeControls, print, toJson } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { saveFile } from "../save.ts";

interface ToolsOptions {
  readonly output: string;
  readonly url?: string;
  readonly header?: readonly string[];
  readonly timeout: number;
}

const LONGEST_TIMEOUT = 24 * 60 * 60;

export function toolsCommand(): Command {
  return new Command("tools")
    .description("save an MCP server's tool list, to check tool calls against")
    .usage("-o <file> [options] (-- <command...> | --url <url>)")
    .argument("[command...]", "after --: starts a server that speaks on standard input and output")
    .requiredOption("-o, --output <file>", "where to save the list")
    .option("--url <url>", "the address of a Streamable HTTP server")
    .option("--header <header>", 'with --url: send "Name: value" (repeatable)', collect)
    .option("--timeout <seconds>", "give up after this long", parseSeconds, 30)
    .action(saveTools);
}

function parseSeconds(written: string): number {
  const seconds = Number(written);
  if (!(seconds > 0 && seconds <= LONGEST_TIMEOUT))
    throw new InvalidArgumentError(`It must be a number of seconds, above 0 and up to ${LONGEST_TIMEOUT}.`);
  return seconds;
}

async function saveTools(command: string[], options: ToolsOptions): Promise<void> {
  const { output, timeout } = options;
  const server = serverOf(command, options);
  refuseOtherFile(output);
  const { listTools } = await import("../mcp/list-tools.ts");
  const tools = await listTools(server, timeout)
    .finally(exitSoon)
    .catch((error: unknown) => {
      throw new UsageError(`cannot list the tools: ${withoutCredentials(reasonOf(error), server).slice(0, 500)}`);
    });
  saveFile(output, `${toJson({ tools }, 2)}\n`);
  print(`Saved ${counted(tools.length, "tool")} to ${escapeControls(output)}\n`);
}

/** A wrapper such as npx can leave a child that holds our end of the pipe open, and with it this process. */
function exitSoon(): void {
  setTimeout(() => process.exit()).unref();
}

/** Messages never repeat an address or a header, either of which may hold a credential. */
function serverOf([command, ...args]: readonly string[], { url, header = [] }: ToolsOptions): Server {
  if (command !== undefined && url === undefined) {
    if (header.length > 0) throw new UsageError("--header needs --url");
    return { command, args };
  }
  if (command !== undefined || url === undefined) throw new UsageError("give either --url or, after --, a command");
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (address?.protocol !== "http:" && address?.protocol !== "https:")
    throw new UsageError("--url must be an address that starts with http:// or https://");
  if (address.username || address.password) throw new UsageError("pass credentials with --header, not in --url");
  return { url: address, headers: header.map(parseHeader), fetch: proxiedFetch() };
}

function parseHeader(written: string): [string, string] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+):([\t -~]*)$/.exec(written) ?? [];
  if (name === undefined || value === undefined) throw new UsageError('write each --header as "Name: value", in ASCII');
  return [name, value.trim()];
}

/** A server may quote the request in its refusal. */
function withoutCredentials(message: string, server: Server): string {
  if ("command" in server) return message;
  const values = [...server.headers.map(([, value]) => value), ...server.url.searchParams.values()];
  const words = values.flatMap((value) => value.split(" ")).filter((word) => word.length > 3);
  return words.reduce((text, word) => text.replaceAll(word, "***"), message);
}

function refuseOtherFile(output: string): void {
  const path = absolutePath(output);
  const stats = nodeFileSystem.stat(path);
  if (
    !stats ||
    (stats.type === "file" &&
      (stats.size === 0 || readToolList("", parseJson(readSourceFile(nodeFileSystem, path).text))))
  )
    return;
  throw new UsageError(`${output} exists and is not a tool list; name another file, or delete it first`);
}
