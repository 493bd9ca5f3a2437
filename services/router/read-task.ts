import type { Classifier } from '../../libs/classifier/classifier';
import type { Order } from '../../libs/domain/order';
import type { Conversation, Reading } from '../../libs/domain/reading';
import { readConversation } from '../../libs/language/reading/read';

export interface ReadTask {
  conversation: Conversation;
  sender: string;
  /** Absent if the store did not answer. */
  orders?: Order[];
}

const NO_ORDERS = new Error('The orders are needed');

/** Null if the mail cannot be read without the orders. A threat or an injury can. */
export async function readTask(
  { conversation, sender, orders }: ReadTask,
  classifier: Classifier,
): Promise<Reading | null> {
  try {
    return await readConversation(conversation, {
      classifier,
      sender,
      orders: () => (orders ? Promise.resolve(orders) : Promise.reject(NO_ORDERS)),
    });
  } catch (error) {
    if (error === NO_ORDERS) return null;
    throw error;
  }
}
