export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --soft: #5a6478; --line: #e4e7ed; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151c; --card: #1b2029; --ink: #e8ebf1; --soft: #a0a9ba; --line: #2c3340; }
}
.resolved, .routed, .refunded { --tint: #1a9a72; }
.waiting_customer, .reshipped { --tint: #3f83e8; }
.waiting_approval, .awaitingApproval { --tint: #e9a21f; }
.escalated, .cancelled { --tint: #8a63d8; }
.ignored { --tint: #9aa3b2; }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, 'Segoe UI', Roboto, Arial, sans-serif; }
main { max-width: 1160px; margin: auto; padding: 32px 24px 48px; display: grid; gap: 16px; grid-template-columns: repeat(2, minmax(0, 1fr)); }
header, .wide, .figures { grid-column: 1 / -1; }
h1 { margin: 0; font-size: 27px; letter-spacing: -0.02em; overflow-wrap: anywhere; }
h2 { margin: 0 0 14px; font-size: 16px; }
h3 { margin: 16px 0 6px; font-size: 13px; color: var(--soft); }
h2 + h3 { margin-top: 0; }
p { margin: 4px 0; }
.soft, th { color: var(--soft); font-size: 13px; }
section, .figure { background: var(--card); border: 1px solid var(--line); border-radius: 12px; padding: 18px 20px; overflow-x: auto; }
.figures { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); }
.figure b { display: block; font-size: 30px; line-height: 1.3; letter-spacing: -0.02em; }
.ring { display: flex; flex-wrap: wrap; gap: 28px; align-items: center; justify-content: center; }
.ring svg { width: 176px; }
.ring table { flex: 1 1 240px; width: auto; }
path { fill: none; stroke: var(--tint); stroke-width: 14; }
svg text { fill: var(--ink); text-anchor: middle; }
table { width: 100%; border-collapse: collapse; }
th { text-align: left; font-weight: 500; }
td, th { padding: 5px 12px 5px 0; }
td:last-child, th:last-child { padding-right: 0; }
.list td { border-top: 1px solid var(--line); padding-block: 9px; vertical-align: top; font-size: 14px; min-width: 70px; overflow-wrap: anywhere; }
.list td:nth-child(2) { max-width: 520px; }
.amount { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.bars td:first-child { width: var(--names, 25%); }
.bars .amount { width: 1%; }
.reasons { --names: 64%; font-size: 14px; }
.bar { display: flex; gap: 2px; height: 14px; }
.bar span { background: var(--tint); border-radius: 3px; min-width: 2px; }
.currencies { display: grid; gap: 0 56px; margin: -16px 0 8px; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); }
.money { --names: 32%; }
.dot { display: inline-block; width: 10px; height: 10px; margin-right: 8px; border-radius: 50%; background: var(--tint); }
summary { cursor: pointer; color: var(--soft); font-size: 13px; }
details p { white-space: pre-wrap; border-left: 2px solid var(--line); padding-left: 10px; }
ul { margin: 0; padding-left: 18px; color: var(--soft); }
@media (max-width: 820px) { main { grid-template-columns: minmax(0, 1fr); padding-inline: 12px; } }
`;
