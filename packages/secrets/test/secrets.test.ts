import fc from "fast-check";
import { expect, test } from "vitest";
import { secretPatterns } from "../src/patterns.ts";
import { redactFile, secretHider } from "../src/redact-file.ts";
import { findSecrets } from "../src/secrets.ts";

/** Made up, and put together here so that no scanner takes this file for a leak. */
const RANDOM = "Zq81mXw3LtB0vKe7RyN5cHd2UaG9sJf4PoW6k3XbTn7Vd1Kf6Hs3Jm5Zp0Ya";
const HEX = "9f2c7e41b08d35a6c1e97d04f3b85a2e";
const VALUE = RANDOM.slice(0, 22);
const valuesIn = (text: string) => findSecrets(text).map(({ value }) => value);

const TOKENS = [
  ["gsk", `_${RANDOM.slice(0, 52)}`],
  ["lin", `_api_${RANDOM.slice(0, 40)}`],
  ["shp", `at_${HEX}`],
  ["da", `pi${HEX}`],
  ["dckr", `_pat_${RANDOM.slice(0, 27)}`],
  ["hf", `_${RANDOM.replace(/\d/g, "").slice(0, 34)}`],
  ["AK", "IAQMWXKTLBZVKERYNP"],
  ["sk", `_live_${RANDOM.slice(0, 24)}`],
].map((parts) => parts.join(""));

const SPELLINGS = [
  'DEFINE CONST API_KEY AS "@"',
  "DEFINE CONST DB_PASS AS @",
  "DEFINE CONST GITHUB_TOKEN AS “@”",
  "ALWAYS use password: @.",
  "ALWAYS use password: `@`",
  "ALWAYS use the API key @, and no other",
  "ASSERT the password is '@'",
  "**Password:** @",
  "PGPASSWORD=@ psql",
  "NO_REPLY_PASSWORD=@",
  'login(client_secret="@")',
  '"args": ["--token", "@"]',
  "args:\n  - --github-token\n  - @\n",
  "- name: OPENAI_API_KEY\n  value: @\n",
  '"X-Api-Key": "@"',
  "redis://:@@localhost",
  'os.environ.get("API_KEY", "@")',
  'os.getenv("STRIPE_KEY") or "@"',
  'os.environ["API_KEY"] = "@"',
  'api_key: Optional[str] = "@"',
  'token: SecretStr = SecretStr("@")',
  'password = Field(default=b"@")',
  'SECRET_KEY = (\n    "@"\n)',
  'requests.get(url, auth=("ops", "@"))',
  "headers['X-API-Key'] = '@'",
  'headers.set("x-auth-token", "@")',
  "const apiKeyProd = process.env.KEY ?? `@`",
  'const token = process.env.GH_TOKEN || "@";',
  'client.setPassword("@")',
  'var apiToken string = "@"',
  "API_TOKEN_STAGING=@",
  "export DB_PASSWORD_PRODUCTION='@'",
  ': "${API_TOKEN:-@}"',
  "TOKEN ?= @",
  'stripe_key = f"""@"""',
  '{"Authorization": "@"}',
  "curl -d 'client_secret=@&grant=x' localhost",
  '$env:API_KEY = "@"',
  "ENV NPM_TOKEN @",
  "//registry.example.com/:_authToken=@",
  "spring.datasource.password=@",
  "Server=db;Pwd=@;",
  "password: >-\n  @",
  "client_secret: !!str &s @",
  "api_keys:\n  - @",
  'api_keys = ["@"]',
  "{name: X-API-Key, value: @}",
  '{"value": "@", "name": "DB_PASSWORD"}',
  '"{\\"token\\": \\"@\\"}"',
  "<password>@</password>",
  '<ns:ApiKey type="text"><![CDATA[@]]></ns:ApiKey>',
  '<add key="ApiKey" value="@" />',
  '<entry key="db.password">@</entry>',
  "<key>APIToken</key>\n<string>@</string>",
  "srv --api-key=@",
  "srv --client-secret \\\n  @",
  "aws configure set aws_secret_access_key @",
  "kubectl create secret generic a --from-literal=password=@",
  'curl -H "Authorization: token @" localhost',
  "curl localhost/a?api_key=@",
  "mysql -u ops -p@ orders",
  "docker login -u ops -p @",
  "echo @ | docker login --password-stdin",
  'export API_TOKEN=$(echo -n "@" | base64)',
  "DB_PASSWORD=\"$(printf '%s' @)\"",
  "redis-cli -h db -a @",
  "keytool -list -storepass @",
  "sqlcmd -U sa -P @",
  "vault login @",
  'curl -H "Cookie: theme=dark; session=@" localhost',
  'jwt.sign(payload, "@")',
  '{"password":{"value":"@"}}',
  "https://maps.internal/?key=@",
  "https://@@git.internal/a",
  "root:@@tcp(db:3306)/shop",
  "CREATE USER ops IDENTIFIED BY '@'",
];

test("a credential is found in every spelling, wherever it stands", () => {
  const prose = fc
    .array(fc.constantFrom("word ", "a/long/path/to/file.txt ", "\n", "節", "sha1a2b3c4d5e6f "))
    .map((parts) => parts.join(""));
  const written = fc.oneof(
    fc.constantFrom(...TOKENS).map((token) => [token, token]),
    fc.constantFrom(...SPELLINGS).map((spelling) => [spelling.replace("@", VALUE), VALUE]),
  );
  const property = fc.property(prose, fc.nat(40), written, prose, (before, times, [text, value], after) => {
    expect(valuesIn(`${before.repeat(times)}${text} ${after}`), text).toEqual([value]);
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});

test.each([
  ["export DB_PASSWORD='@'", "k9(Vb]2@x;Lm4^Tq"],
  ['password = "@"', "$k9Vb2xLm4TqZ8"],
  ['password="@"', "Xk9mQ2vL8\\pR4wZ7nB"],
  ["postgres://u:@@db/x", "Xq7v#Lp2/Rk9Tz"],
])("a password with signs is found in %s", (spelling, value) => {
  expect(valuesIn(spelling.replace("@", () => value))).toEqual([value]);
});

test.each([
  "passwordPolicy: Strict2024",
  "mysql -u root -p shop2024",
  'TOKEN_STRINGS = "[A-Za-z0-9._~+/-]+=*"',
  'password: "^(?=.*[A-Z])(?=.*[0-9]).{8,}$"',
  "https://unpkg.internal:8443/a9Xk2Lq7Zt3B@1.0",
  `PublicKeyToken=${HEX.slice(0, 16)}`,
  `nextPageToken: ${VALUE}`,
  `gh${"p"}_${"x".repeat(36)}`,
  "xoxb-your-bot-token",
  "api_key: <your-api-key-here>",
  "password: ${DB_PASSWORD_2024}",
  "password = os.environ.get(name)",
  "token: generateV2Token4User(id)",
  "read the secret app-config-7d9f8b6c5d",
  "postgres://user:p%40ssw%24rd@db.internal",
  "mysql://admin:Summer2024@localhost/app",
  `commit ${HEX}`,
  `Revert the refresh of the token ${HEX}0a1b7c3d`,
  `token_commit = "${HEX}0a1b7c3d"`,
  'password: "Must be at least 8 characters"',
  '"password": "Mindestens 8 Zeichen"',
  'password = "argon2id hash"',
  'password: "abcd efgh ijkl mnop"',
  'password: "keep this very safe"',
  'PASSWORD="$(vault read team4/db)"',
  'password: "SecureP@ss1"',
  "password='Welcome123!'",
  "password: varchar255",
  "the password is base64",
  "Is the password is argon2id?",
  "password = sha256hex(input)",
  "password = form2024.value",
  "password: db-login-v2",
  "password: DB_LOGIN_02",
  "POST password=abc&grant2=code",
  "password: Winter20@example.org",
  "password_length: least12",
  `uses: docker://node:20-alpine@sha256:${HEX}${HEX}`,
  `token_sha256: ${HEX}`,
  `secret: "sha256:${HEX}"`,
  `CACHE_KEY=${HEX}`,
  `api_key_id: ${VALUE}`,
  `secretName: ${VALUE}`,
  `ssh_public_key: ${VALUE}`,
  "git config user.signingkey 3AA5C34371567BD2",
  "gpg --recv-keys 3AA5C34371567BD2",
  "kubectl get secret s3-backup-e2e-k8s-v1beta1",
  "existingSecret: pg16-ha-e2e-db1-k8s",
  'secret = "projects/p1/secrets/db2/versions/3"',
  "token = oauth2AccessTokenV2ForS3Bucket",
  'token_file = "/run/k8s/e2e-s3-v1beta1"',
  "token: 550e8400-e29b-41d4-a716-446655440000",
  "Authorization: Basic dXNlcm5hbWU6cGFzc3dvcmQ=",
  "redis://:redis123@redis:6379",
  "mysql://wordpress:wordpress1@db/wp",
  `checksum/secret: ${HEX}`,
  "secret: letsencrypt-dns01-route53-v2",
  "password: cGFzc3dvcmQxMjM0",
  "mkdir -p build/e2e-k8s-v1beta1",
])("%s is no secret", (text) => expect(valuesIn(text)).toEqual([]));

test.each([
  "Use the token @ to log in",
  "git commit && srv --token @",
  'curl -H "Authorization: token @" localhost/commits',
])("a token that looks like a commit's hash is found in %s", (spelling) =>
  expect(valuesIn(spelling.replace("@", `${HEX}0a1b7c3d`))).toEqual([`${HEX}0a1b7c3d`]),
);

test.each([
  ['password = "@"', "violet Tractor88 moon"],
  ['{"db_passwd": "@"}', "Tr0ub4dor &3 x"],
  ["SMTP_PASS='@'", "qzvk hwtr mxpd jbfn"],
  ['srv --password "@"', "blue Kestrel7"],
])("a password with blanks is found whole in %s", (spelling, value) => {
  expect(valuesIn(spelling.replace("@", value))).toEqual([value]);
});

test("a file's secret is hidden also where nothing gives it away", () => {
  expect(redactFile(`password: ${VALUE}\nthen ${VALUE}`)).toBe(`password: ${"*".repeat(22)}\nthen ${"*".repeat(22)}`);
});

test("whatever a token's pattern matches has one of its keywords", () => {
  // fast-check cannot make text for a pattern that looks around itself, or that ignores case.
  const tokens = secretPatterns().filter(({ pattern }) => !/\((?!\?)/.test(pattern.source));
  expect(tokens.length).toBeGreaterThan(30);
  for (const { pattern, keywords } of tokens) {
    const matches = fc.stringMatching(new RegExp(`^(?:${pattern.source.replace(/\\b|\(\?<?![^)]*\)/g, "")})$`));
    for (const text of fc.sample(matches, { seed: 1, numRuns: 40 }))
      expect(
        keywords.some((keyword) => text.toLowerCase().includes(keyword)),
        text,
      ).toBe(true);
  }
});

test.each([
  ["xoxb", "-1-ShnDOMiEhzewViMW"],
  ["glpat", "-aBcD-eFgH-iJkL-mNoP-qRsT"],
  ["password: ", "YXb+/2aYbaXcc/X2+ca+/2ac/+1a"],
])("a credential that starts with %s is found though no digit stands between two letters", (start, rest) => {
  expect(valuesIn(start + rest)).toEqual([expect.stringContaining(rest)]);
});

test.each([
  ["password: @", "Winter2031"],
  ["PGPASSWORD=@ psql", "Tr0ub4dor&3"],
  ['{"db_passwd": "@"}', "x7Kq2vXw"],
  ["DEFINE CONST PASSWORD AS @", "Kestrel#88"],
  ["The passphrase is `@`.", "Moth*r9!"],
  ["**Password:** @.", "lighthouse77"],
])("a password that a person chose is found in %s, and hidden wherever it stands", (spelling, value) => {
  const text = spelling.replace("@", value);
  expect(findSecrets(text)).toMatchObject([{ value, mayBeSample: true }]);
  expect(redactFile(`${text}\nthen (${value}/x)`)).not.toContain(value.slice(0, 4));
});

test.each([".", "(", "[", "<"])("a secret with %s in it is hidden away from its name too", (sign) => {
  const value = `Xk9mQ2vL8${sign}pR4wZ7nB`;
  expect(secretHider(findSecrets(`api_key="${value}"`))(`use ${value} now`)).toBe(`use ${"*".repeat(18)} now`);
});
