import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { TOPICS } from '../domain/messages';
import { Relay } from '../engine/relay';
import { Keys, type FirstKey } from '../policy/keys';
import type { Transport } from '../transport/transport';
import { excessIn } from './http/json-body';
import { shedLoad } from './http/overload';
import { LARGEST_BODY, ProblemFilter } from './http/problem';
import { cannotListen, openWaitingRoom } from './http/waiting-room';
import { createLogger, nestLogger, type Logger } from './logger';
import { PlatformModule } from './platform.module';
import type { Settings } from './settings';
import { TRANSPORT } from './tokens';

/** A ticket id of 200 characters, percent-encoded. */
const LONGEST_PATH_PART = 2400;
const SLOWEST_UPLOAD_MS = 60_000;
const DRAIN_POLL_MS = 100;
const FIRST_KEYS: FirstKey[] = ['INGEST_KEY', 'ADMIN_KEY'];

export interface Running {
  app: NestFastifyApplication;
  url: string;
  /** Keys made by this start. They cannot be shown again. */
  newKeys: Partial<Record<FirstKey, string>>;
}

@Module({})
class RootModule {}

const firstKeysOf = ({ SERVICES }: Settings): FirstKey[] => (SERVICES.includes('gateway') ? FIRST_KEYS : []);

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

async function assemble(settings: Settings, services: Type[], logger: Logger): Promise<NestFastifyApplication> {
  const app = await NestFactory.create<NestFastifyApplication>(
    { module: RootModule, imports: [await PlatformModule.open(settings, logger), ...services] },
    new FastifyAdapter({
      skipMiddie: true,
      bodyLimit: LARGEST_BODY,
      requestTimeout: SLOWEST_UPLOAD_MS,
      routerOptions: { maxParamLength: LONGEST_PATH_PART },
      // A path that cannot be decoded never reaches Nest.
      frameworkErrors: (error: Error, _: unknown, reply: FastifyReply) =>
        new ProblemFilter(logger).answer(error, reply),
    }),
    { logger: nestLogger(logger), abortOnError: false },
  );
  const fastify = app.getHttpAdapter().getInstance();
  fastify.addHook('preParsing', shedLoad());
  const parseJson = fastify.getDefaultJsonParser('error', 'error');
  app.useBodyParser('application/json', { bodyLimit: LARGEST_BODY }, (request, body, done) => {
    const excess = excessIn(body);
    return excess ? done(excess) : void parseJson(request as FastifyRequest, body.toString(), done);
  });
  // A connection that was busy when the stop began would be kept alive after its answer, and hold up the stop.
  fastify.addHook('preClose', async () => {
    const closing = setInterval(() => fastify.server.closeIdleConnections(), DRAIN_POLL_MS).unref();
    fastify.server.once('close', () => clearInterval(closing));
  });
  const topics = TOPICS.filter((topic) => settings.SERVICES.includes(topic === 'memory' ? 'agent' : topic));
  for (const strategy of app.get<Transport>(TRANSPORT).servers(topics)) app.connectMicroservice({ strategy });
  await app.startAllMicroservices();
  await app.init();
  for (const name of firstKeysOf(settings)) if (settings[name]) await app.get(Keys).establish(name, settings[name]);
  return app;
}

/** Starts these services in this process, once the servers that they need are there. */
export async function bootstrap(settings: Settings, services: Type[]): Promise<Running> {
  const freePort = settings.DATABASE_URL || settings.KAFKA_BROKERS ? await openWaitingRoom(settings) : undefined;
  const app = await assemble(settings, services, createLogger(settings.LOG_LEVEL)).finally(freePort);
  await app.listen(settings.PORT, settings.HOST).catch(async (error: Error) => {
    await app.close();
    throw cannotListen(settings, error);
  });
  await app.get(Relay).start();

  // Only now, or a start that fails would make keys that nobody ever sees.
  const newKeys: Running['newKeys'] = {};
  for (const name of firstKeysOf(settings))
    if (!settings[name]) newKeys[name] = await app.get(Keys).establish(name, undefined);
  return { app, url: urlOf(app.getHttpServer().address() as AddressInfo), newKeys };
}
