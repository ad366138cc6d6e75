// Node's own fetch passes over HTTPS_PROXY, HTTP_PROXY and NO_PROXY.

import { EnvHttpProxyAgent, fetch as fetchWith } from "undici";

/** A fetch that honours those variables. The library is loaded only if one is set. */
export function proxiedFetch(): typeof fetch {
  if (!["https_proxy", "http_proxy"].some((name) => process.env[name] ?? process.env[name.toUpperCase()])) return fetch;
  // Many proxies refuse a tunnel to any port but that of HTTPS, so plain HTTP is forwarded.
  const dispatcher = new EnvHttpProxyAgent({ proxyTunnel: false });
  return (input, init) => fetchWith(input as URL, { ...(init as object), dispatcher }) as Promise<Response>;
}
