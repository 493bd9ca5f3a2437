import { demoOrderId } from '../../libs/connectors/sandbox/demo-orders';
import { evalAgent, evaluate } from '../../services/cli/eval-agent';
import { SCENARIOS } from '../../services/cli/eval-agent-scenarios';
import type { Starter } from '../../services/cli/start';
import { Reader } from '../../services/router/reader';
import { startServices } from '../../services/services';
import { gives, ScriptedModel, uses } from '../support/scripted-model';
import { QUESTION } from './agent-shop';
import { rightAnswers } from './eval-answers';

afterEach(() => jest.restoreAllMocks());

test('the evaluation judges by its own sandbox, and reports the rate and the cost', async () => {
  const model = await ScriptedModel.start();
  const cancelsLamp = (customer: number) => ({
    router: [gives({ requests: [{ route: 'cancel', orderId: demoOrderId(customer, 1) }], complete: true })],
  });
  model.play('Zqazq', cancelsLamp(1));
  model.play('Zqbzq', cancelsLamp(2));
  model.play('Zqczq', { agent: [uses('finish', { text: 'It costs $4.50.', sources: ['gifts.md'] })] });
  const scenarios = [
    { name: 'a', changes: ['Reading Lamp: cancelled'] },
    { name: 'b', changes: ['Wool Sweater: return of 1'] },
    { name: 'c', mentions: /4\.50/ },
    { name: 'd', mentions: /4\.50/ },
    { name: 'e', needsStaff: true },
  ].map((scenario) => ({ ...scenario, text: `${QUESTION} Zq${scenario.name}zq` }));
  jest.replaceProperty(process, 'env', { ...model.settings, STORE_URL: model.settings.ANTHROPIC_BASE_URL });
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);

  const report = await evaluate(startServices, scenarios).finally(() => model.close());
  expect(report).toMatch(/a .* right\nb .* wrong change\nc .* right\nd .* unsettled\ne .* right/);
  expect(report).toMatch(
    /resolved +2 of 4 \(50\.0%\)[^]*left to staff +1 of 1[^]*wrong changes +1\ncost +\$0\.00[1-9]/,
  );
});

/** The local router abstains on every scenario, so that each depends on the agent alone. */
const startAbstaining: Starter = async (settings) => {
  const running = await startServices(settings);
  const routing = { routes: [{ route: 'agent' as const, confidence: 1 }], tier: 'local', modelVersion: 'none' };
  const scores = { tracking: 0, refund: 0, address: 0, cancel: 0, claim: 0, person: 0, tentative: 0 };
  Object.assign(running.app.get(Reader), { classifier: { score: () => scores, decide: async () => routing } });
  return running;
};

test('the command plays every scenario, and a model that makes no mistake gets each one right', async () => {
  const model = await ScriptedModel.start();
  SCENARIOS.forEach(({ name, text }, index) => model.play(text, rightAnswers(index + 1)[name] ?? {}));
  jest.replaceProperty(process, 'env', model.settings);
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  const printed = jest.spyOn(console, 'log').mockReturnValue();

  await evalAgent(startAbstaining).finally(() => model.close());
  const report: string = printed.mock.calls[0]![0];
  expect(report).toMatch(/^resolved +25 of 25.*\n +by the agent +25 of 25.*\nleft to staff +7 of 7/m);
  expect(model.rejected).toEqual([]);
}, 240_000);

test('the evaluation needs a key', async () => {
  jest.replaceProperty(process, 'env', {});
  await expect(evalAgent(startServices)).rejects.toThrow('Set ANTHROPIC_API_KEY');
});
