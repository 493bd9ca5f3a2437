import { demoOrderId } from '../../libs/connectors/sandbox/demo-orders';
import { gives, uses, type Script } from '../support/scripted-model';

/** By scenario, what a model that makes no mistake would answer for the demo customer with this number. */
export function rightAnswers(customer: number): Record<string, Script> {
  const [backpack, lamp, kitchen, clothes, , , shoes, shears, basket] = Array.from({ length: 9 }, (_, sample) =>
    demoOrderId(customer, sample),
  ) as string[];
  const one = (orderId: string, line: number) => ({ orderId, items: [{ id: `${orderId}-${line}`, quantity: 1 }] });
  const plans = (...requests: object[]) => ({ router: [gives({ requests, complete: true })] });
  const finish = (text: string, ...sources: string[]) => uses('finish', { text, sources });
  const replies = (...reply: Parameters<typeof finish>) => ({ agent: [finish(...reply)] });

  const cancel = { route: 'cancel', orderId: lamp };
  const sendBack = { route: 'refund', ...one(clothes!, 1) };
  const towel = { route: 'claim', ...one(kitchen!, 2), problem: 'missing', remedy: 'reship' };
  const address = { line1: '40 Alder Way', city: 'Peoria', region: 'IL', postalCode: '61602' };
  const wrapping = finish('Gift wrapping costs $4.50 an item.', 'gifts.md');
  return {
    'lamp-from-sister': plans(cancel),
    'toddler-ordered': plans(cancel),
    'itchy-knit': plans(sendBack),
    sleeves: plans(sendBack),
    'jigsaw-cup': plans({ route: 'claim', ...one(kitchen!, 1), problem: 'damaged', remedy: 'refund' }),
    'no-cloth': plans(towel),
    'hedge-grows': plans({ route: 'claim', orderId: shears, problem: 'not_received', remedy: 'refund' }),
    'trainers-back': plans({ route: 'refund', orderId: shoes, chasing: true }),
    'new-keys': plans({ route: 'address', orderId: lamp, address }),
    'two-at-once': plans(cancel, sendBack),
    'hike-soon': plans({ route: 'tracking', orderId: backpack }),
    'es-lampara': plans(cancel),
    'de-pullover': plans(sendBack),
    'fr-torchon': plans(towel),
    'zh-taideng': plans(cancel),
    'gift-wrap': { agent: [wrapping] },
    canada: replies('Yes, we ship to Canada.', 'shipping.md'),
    'wool-care': replies('Wash it by hand at 30 degrees at most.', 'care.md'),
    warranty: replies('It has a warranty of 24 months: https://example.com/warranty', 'warranty.md'),
    'price-paid': replies('The Standing Desk cost $620.00.'),
    'es-regalo': replies('Envolver para regalo cuesta 4,50 $ por artículo.', 'gifts.md'),
    'de-garantie': replies('Auf Elektrogeräte haben Sie 24 Monate Garantie.', 'warranty.md'),
    'fr-express': replies('La livraison express coûte 18 $ et prend 2 jours.', 'shipping.md'),
    'zh-yangmao': replies('羊毛衫请手洗，水温不超过30度。', 'care.md'),
    'question-and-request': { agent: [uses('delegate', { requests: [cancel] }), wrapping] },
    'wants-gesture': {
      agent: [uses('propose_goodwill', { orderId: basket, size: '10%', why: 'Trampled roses.' }), finish('')],
    },
  };
}
