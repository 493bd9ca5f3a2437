import { Module } from '@nestjs/common';
import { flowController } from '../../libs/engine/flow-controller';
import { Reader } from './reader';
import { RouterWorker } from './router.worker';

@Module({ controllers: [flowController('router')], providers: [Reader, RouterWorker] })
export class RouterModule {}
