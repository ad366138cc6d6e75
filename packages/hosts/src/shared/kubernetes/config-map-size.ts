import { byteLength } from "@adl/util";

export const CONFIG_MAP_LIMIT = 1024 * 1024;

/** The size that the API server holds against its limit: that of the values. */
export function configMapBytes(files: ReadonlyMap<string, string>): number {
  let bytes = 0;
  for (const text of files.values()) bytes += byteLength(text);
  return bytes;
}
