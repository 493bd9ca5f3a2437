import type { Language } from '../../libs/domain/language';
import type { Order } from '../../libs/domain/order';
import { delivered, HOME, item, order, parcel, sentBack } from '../support/orders';

const NAMES = {
  lamp: 'Brass Desk Lamp|Lámpara de escritorio|Schreibtischlampe Messing|Lampe de bureau|护眼台灯',
  rug: 'Jute Rug|Alfombra de yute|Juteteppich|Tapis en jute|黄麻地毯',
  cushion: 'Velvet Cushion|Cojín de terciopelo|Samtkissen|Coussin en velours|丝绒抱枕',
  boots: 'Hiking Boots|Botas de montaña|Wanderschuhe|Bottes de randonnée|登山鞋',
  kettle: 'Electric Kettle|Hervidor eléctrico|Wasserkocher|Bouilloire électrique|电热水壶',
  mug: 'Stoneware Mug|Taza de gres|Tasse Steinzeug|Tasse en grès|陶瓷马克杯',
  teapot: 'Glass Teapot|Tetera de cristal|Teekanne Glas|Théière en verre|玻璃茶壶',
  apron: 'Linen Apron|Delantal de lino|Leinenschürze|Tablier en lin|亚麻围裙',
  blue: 'Oxford Shirt Blue|Camisa azul|Hemd blau|Chemise bleue|蓝色衬衫',
  white: 'Oxford Shirt White|Camisa blanca|Hemd weiß|Chemise blanche|白色衬衫',
  belt: 'Leather Belt|Cinturón de cuero|Ledergürtel|Ceinture en cuir|真皮腰带',
  jacket: 'Rain Jacket|Chaqueta impermeable|Regenjacke|Veste de pluie|防雨外套',
  speaker: 'Bluetooth Speaker Mini|Altavoz Bluetooth|Bluetooth-Lautsprecher|Enceinte Bluetooth|蓝牙音箱',
  headphones: 'Over-Ear Headphones - Black|Auriculares inalámbricos|Funkkopfhörer|Casque sans fil|无线耳机',
  cable: 'USB-C Cable 2m|Cable USB-C|USB-C Kabel|Câble USB-C|数据线',
  plate: 'Dinner Plate 27cm|Plato llano|Speiseteller|Assiette plate|骨瓷餐盘',
  candle: 'Soy Candle - Fig|Vela aromática|Duftkerze|Bougie parfumée|香薰蜡烛',
  mat: 'Cork Yoga Mat|Esterilla de yoga|Yogamatte Kork|Matelas de yoga|瑜伽垫',
  grinder: 'Burr Coffee Grinder|Molinillo de café|Kaffeemühle|Moulin à café|咖啡研磨机',
  dress: 'Wrap Dress (M)|Vestido midi|Sommerkleid|Robe portefeuille|碎花连衣裙',
};

const HOMES = {
  en: HOME,
  es: { name: HOME.name, line1: 'Calle del Olmo 21', city: 'Madrid', postalCode: '28012', country: 'ES' },
  de: { name: HOME.name, line1: 'Finkenweg 8', city: 'Bremen', postalCode: '28195', country: 'DE' },
  fr: { name: HOME.name, line1: '14 rue des Lilas', city: 'Rennes', postalCode: '35000', country: 'FR' },
  zh: { name: HOME.name, line1: '鼓楼区梧桐路20号', city: '南京市', postalCode: '210008', country: 'CN' },
};

const ORDERS: Record<string, Order> = {
  A: order({ items: [item('lamp')] }),
  B: order({ items: [item('rug'), item('cushion', 2)] }),
  C: order({ items: [item('boots')], shipments: [parcel('in_transit')] }),
  D: delivered(3, { items: [item('kettle')] }),
  E: delivered(3, { items: [item('mug', 4), item('teapot'), item('apron')] }),
  F: delivered(3, { items: [item('blue'), item('white'), item('belt')] }),
  G: delivered(12, { items: [item('jacket')], returns: [sentBack('received', { jacket: 1 })] }),
  H: order({ items: [item('speaker')], shipments: [parcel('lost', 9)] }),
  I: delivered(5, { items: [item('headphones'), item('cable', 3, 900)] }),
  J: delivered(2, { items: [item('plate', 6, 1000), item('candle', 2, 1200)] }),
  K: order({ items: [item('mat')] }),
  L: order({ items: [item('grinder')], shipments: [parcel('out_for_delivery')] }),
  M: delivered(8, { items: [item('dress')] }),
};

export const idOf = (letter: string): string => `58${letter.charCodeAt(0)}47`;
export const letterOf = (id: string): string => String.fromCharCode(Number(id.slice(2, 4)));

/** The orders with these letters, as a shop of this language would name their goods. */
export function ordersOf(letters: string, language: Language): Order[] {
  const column = ['en', 'es', 'de', 'fr', 'zh'].indexOf(language);
  return [...letters].map((letter) => ({
    ...ORDERS[letter]!,
    id: idOf(letter),
    address: HOMES[language],
    items: ORDERS[letter]!.items.map((line) => ({ ...line, name: NAMES[line.id].split('|')[column] })),
  }));
}
