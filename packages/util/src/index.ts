// Helpers for collections, bytes and caches, which know nothing of ADL.
export { areSameBytes, byteLength, concatBytes, utf8 } from "./bytes.ts";
export { addTo, appendTo, asList, asRecord, getOrCompute } from "./collections.ts";
export { KEY_MASK, mix } from "./hash.ts";
export { derivedFrom, lazily, rememberedByWord } from "./memo.ts";
export { SharedResults } from "./shared-results.ts";
export { escapeRegExp } from "./patterns.ts";
