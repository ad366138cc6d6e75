// Made by `npm run generate`. To get newer patterns, update the package below and generate again.

/*! The patterns are from @secretlint/secretlint-rule-preset-recommend 12.0.0.

Copyright (c) 2020 azu

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/

export const VENDOR_PATTERNS: readonly (readonly [kind: string, keywords: readonly string[], pattern: RegExp])[] = [
  ["an AWS access key", ["a3t","akia","agpa","aida","aroa","aipa","anpa","anva","asia"], /\b(?:A3T[A-Z0-9]|AKIA|AGPA|AIDA|AROA|AIPA|ANPA|ANVA|ASIA)[A-Z0-9]{16}\b/g],
  ["an npm token", ["npm_"], /(?<![A-Za-z])npm_[A-Za-z0-9_]{36}(?![A-Za-z0-9_])/g],
  ["a Slack token", ["xoxb","xoxp","xapp","xoxa","xoxo","xoxr"], /\b(?:xoxb|xoxp|xapp|xoxa|xoxo|xoxr)-(?:\d-)?(?:[a-zA-Z0-9]{1,40}-)+[a-zA-Z0-9]{1,40}\b/g],
  ["a Slack token", ["https://hooks.slack.com/services/t"], /https:\/\/hooks\.slack\.com\/services\/T[a-zA-Z0-9]{1,40}\/B[a-zA-Z0-9]{1,40}\/[a-zA-Z0-9]{1,40}/gi],
  ["an OpenAI key", ["sk-"], /sk-(?:proj|svcacct|admin)-(?:[A-Za-z0-9_-]{74}|[A-Za-z0-9_-]{58})T3BlbkFJ(?:[A-Za-z0-9_-]{74}|[A-Za-z0-9_-]{58})\b|sk-[a-zA-Z0-9]{20}T3BlbkFJ[a-zA-Z0-9]{20}/g],
  ["an Anthropic key", ["sk-ant-api0"], /(?<![A-Za-z])sk-ant-api0\d-[A-Za-z0-9_-]{90,128}AA(?![A-Za-z0-9_-])/g],
  ["a Groq token", ["gsk_"], /(?<![A-Za-z])gsk_[a-zA-Z0-9]{52}(?![a-zA-Z0-9])/g],
  ["a Hugging Face token", ["hf_"], /(?<![A-Za-z])hf_[a-zA-Z]{34}(?![a-zA-Z])/g],
  ["a Linear token", ["lin_api_"], /(?<![A-Za-z])lin_api_[a-zA-Z0-9_]{32,128}(?![a-zA-Z0-9_])/g],
  ["a Notion token", ["ntn_"], /(?<![A-Za-z])ntn_[0-9]{11}[A-Za-z0-9]{35}(?![A-Za-z0-9])/g],
  ["a SendGrid key", ["sg."], /(?<![A-Za-z])SG\.\w{1,128}\.\w{1,128}(?:[-_]?)\w{1,128}(?!\w)/g],
  ["a Shopify token", ["shppa","shpca","shpat","shpss"], /(?<![A-Za-z])(?:shppa|shpca|shpat|shpss)_[a-zA-Z0-9]{32,64}(?![a-zA-Z0-9])/g],
  ["a GitHub token", ["ghp","gho","ghu","ghs","ghr"], /(?<![A-Za-z])(?:ghp|gho|ghu|ghs|ghr)_[A-Za-z0-9_]{36}(?![A-Za-z0-9_])/g],
  ["a GitHub token", ["github_pat"], /(?<![A-Za-z])(?:github_pat)_[A-Za-z0-9_]{82}(?![A-Za-z0-9_])/g],
  ["a GitLab token", ["glpat-"], /(?<![A-Za-z])glpat-[A-Za-z0-9_-]{20,128}(?![A-Za-z0-9_-])/g],
  ["a Grafana token", ["glc_"], /(?<![A-Za-z])glc_[A-Za-z0-9+/]{32,400}={0,2}(?![A-Za-z0-9+/=])/g],
  ["a Grafana token", ["glsa_"], /(?<![A-Za-z])glsa_[A-Za-z0-9]{32}_[A-Fa-f0-9]{8}(?![A-Fa-f0-9])/g],
  ["a 1Password token", ["ops_"], /(?<![A-Za-z])ops_(?:ey[A-Za-z0-9+/=]{100,1280}fQ={0,2})(?![A-Za-z0-9+/=])/g],
  ["a Vault token", ["hvs."], /(?<![A-Za-z])hvs\.[A-Za-z0-9_-]{90,120}(?![A-Za-z0-9_-])/g],
  ["a Vault token", ["hvb."], /(?<![A-Za-z])hvb\.[A-Za-z0-9_-]{138,300}(?![A-Za-z0-9_-])/g],
  ["a Vault token", ["hvr."], /(?<![A-Za-z])hvr\.[A-Za-z0-9_-]{90,120}(?![A-Za-z0-9_-])/g],
  ["a Vercel token", ["vcp","vci","vca","vcr","vck"], /(?<![A-Za-z])(?:vcp|vci|vca|vcr|vck)_[A-Za-z0-9]{20,60}(?![A-Za-z0-9])/g],
  ["a Databricks token", ["dapi"], /(?<![A-Za-z])dapi[A-Fa-f0-9]{32}(?:-[0-9])?(?![A-Fa-f0-9])/g],
  ["a Docker token", ["dckr_pat_"], /(?<![A-Za-z])dckr_pat_[a-zA-Z0-9_-]{27}(?![a-zA-Z0-9_-])/g],
  ["a Figma token", ["figd_"], /(?<![A-Za-z])figd_[A-Za-z0-9_-]{40,200}(?![A-Za-z0-9_-])/g],
];
