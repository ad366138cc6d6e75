// Node's own fetch passes over HTTPS_PROXY, HTTP_PROXY and NO_PROXY.

import { EnvHttpProxyAgent, fetch as fetchWith } from "undici";

/** A fetch that honours those variables. The library is loaded only if one is set. */
export function proxiedFetch(): typeof fetch {
  if (!["https_proxy", "http_proxy"].some((name) => process.env[name] ?? process.env[name.toUpperCase()])) return fetch;
  // Many proxies refuse a tunnel to any port but that of HTTPS, so plain HTTP is forwarded.
  const dispatcher = new EnvHttpProxyAgent({ proxyTunnel: false });
  // The library's types for a request and a response are its own copies of Node's.
  return ((url: URL, init?: object) => fetchWith(url, { ...init, dispatcher })) as unknown as typeof fetch;
}
