import { type BuildOptions } from "@adl/model";
import { concatBytes, utf8 } from "@adl/util";
import { gzipSync, zipSync } from "fflate";
import { Header } from "tar/header";
import { Pax } from "tar/pax";
import type { SkillFile } from "../../shared/emit/skill-folder.ts";

const BLOCK = 512;
/** A smaller archive takes about one block of a disk either way, and setting up the compressor is most of its cost. */
const SMALLEST_DEFLATED = 4096;
const UNIX = 3;
const REGULAR_FILE = 0o100000;
const OCI = "application/vnd.oci.image";
const LAYOUT = utf8(JSON.stringify({ imageLayoutVersion: "1.0.0" }));

function levelFor(size: number): 0 | 6 {
  return size < SMALLEST_DEFLATED ? 0 : 6;
}

function modeOf({ executable }: SkillFile): number {
  return executable ? 0o755 : 0o644;
}

export function zipOf(entries: readonly SkillFile[]): Uint8Array {
  // A zip holds local time, so only a local date gives the same bytes in every time zone.
  const mtime = new Date(1980, 0, 2, 12);
  const level = levelFor(entries.reduce((sum, { bytes }) => sum + bytes.length, 0));
  return zipSync(
    Object.fromEntries(
      entries.map((entry) => [
        entry.path,
        [entry.bytes, { level, mtime, os: UNIX, attrs: (REGULAR_FILE | modeOf(entry)) << 16 }],
      ]),
    ),
  );
}

function tarOf(entries: readonly SkillFile[]): Uint8Array {
  const head = (path: string, type: "File" | "Directory", mode: number, size: number): Uint8Array[] => {
    const header = new Header({ path, type, mode, size, uid: 0, gid: 0, mtime: new Date(0) });
    const needsPax = header.encode();
    return [...(needsPax ? [new Pax({ path }).encode()] : []), ...(header.block ? [header.block] : [])];
  };
  const folders = new Set(
    entries.flatMap(({ path }) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))),
  );
  return concatBytes([
    ...[...folders].flatMap((folder) => head(folder, "Directory", 0o755, 0)),
    ...entries.flatMap((entry) => [
      ...head(entry.path, "File", modeOf(entry), entry.bytes.length),
      entry.bytes,
      new Uint8Array(-entry.bytes.length & (BLOCK - 1)),
    ]),
    new Uint8Array(2 * BLOCK),
  ]);
}

/** An OCI image layout whose one layer has the entries at its root. Without a tag, the start of its digest is the tag. */
export function imageOf(
  entries: readonly SkillFile[],
  givenTag: string | undefined,
  sha256: BuildOptions["digest"],
): { tag: string; files: Map<string, Uint8Array>; layer: Uint8Array } {
  const files = new Map<string, Uint8Array>();
  const json = (value: object): Uint8Array => utf8(JSON.stringify(value));
  const blob = (type: string, bytes: Uint8Array): { mediaType: string; digest: string; size: number } => {
    const hash = sha256(bytes);
    files.set(`blobs/sha256/${hash}`, bytes);
    return { mediaType: `${OCI}.${type}`, digest: `sha256:${hash}`, size: bytes.length };
  };
  const tar = tarOf(entries);
  const layer = gzipSync(tar, { mtime: 0, level: levelFor(tar.length) });
  const rootfs = { type: "layers", diff_ids: [`sha256:${sha256(tar)}`] };
  const manifest = blob(
    "manifest.v1+json",
    json({
      schemaVersion: 2,
      mediaType: `${OCI}.manifest.v1+json`,
      config: blob("config.v1+json", json({ architecture: "amd64", os: "linux", config: {}, rootfs })),
      layers: [blob("layer.v1.tar+gzip", layer)],
    }),
  );
  const tag = givenTag ?? manifest.digest.replace("sha256:", "").slice(0, 12);
  const manifests = [{ ...manifest, annotations: { "org.opencontainers.image.ref.name": tag } }];
  files.set("index.json", json({ schemaVersion: 2, mediaType: `${OCI}.index.v1+json`, manifests }));
  files.set("oci-layout", LAYOUT);
  return { tag, files, layer };
}
