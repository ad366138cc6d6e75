import { createHash } from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

const LFS_POINTER = /^version https:\/\/git-lfs\S+\noid sha256:(\w+)\n/;

/** The same for a file in a checkout as for git's own copy, which may have other line ends or be an LFS pointer. */
export function digestInGit(bytes: Uint8Array): string {
  if (bytes.includes(0)) return sha256(bytes);
  const text = Buffer.from(bytes).toString("latin1").replaceAll("\r\n", "\n");
  return LFS_POINTER.exec(text)?.[1] ?? sha256(Buffer.from(text, "latin1"));
}
