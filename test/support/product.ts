import type { Running } from '../../libs/platform/bootstrap';
import { Database } from '../../libs/platform/database';
import { readSettings } from '../../libs/platform/settings';
import { startServices } from '../../services/services';
import { ApiClient, KEYS } from './api-client';
import { newDeployment, type Environment } from './deployment';
import { MerchantStore } from './merchant-store';
import { WebhookReceiver } from './webhook-receiver';

/** Every service, in this process. */
export class Product {
  running!: Running;
  api!: ApiClient;
  settings!: Environment;
  private remove?: () => Promise<void>;

  async install(settings: Environment, policy?: object) {
    const deployment = await newDeployment(policy);
    this.remove = deployment.remove;
    // A thread cannot load TypeScript. The suites that start the built command read on threads.
    this.settings = { ...deployment.settings, KAFKA_PARTITIONS: '2', READER_THREADS: '0', ...settings };
    await this.start();
  }

  async start() {
    this.running = await startServices(readSettings(this.settings));
    this.api = new ApiClient(this.running.url, this.api?.keys ?? { ...KEYS, ...this.running.newKeys });
  }

  async stop() {
    await this.running?.app.close();
  }

  async uninstall() {
    await this.stop();
    await this.remove?.();
  }

  sql(text: string, values?: unknown[]): Promise<any[]> {
    return this.running.app.get(Database).orm.query(text, values);
  }
}

/** A product with a merchant's store and a platform's receiver. */
export async function openShop(policy?: object) {
  const [store, receiver, product] = [await MerchantStore.start(), await WebhookReceiver.start(), new Product()];
  async function close() {
    await store.close();
    await product.uninstall();
    await receiver.close();
  }
  await product.install({ ...KEYS, ...store.settings, ...receiver.settings }, policy).catch(async (error) => {
    // Servers left open would keep Jest from ending.
    await close();
    throw error;
  });
  return { store, receiver, product, api: product.api, close };
}

export type Shop = Awaited<ReturnType<typeof openShop>>;
