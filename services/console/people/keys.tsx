import { Button, Group, Modal, NativeSelect, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ROLES, type Role } from '../../../libs/policy/caller-abilities';
import type { Key } from '../../../libs/console-api/keys';
import { useAction, useRead } from '../api/queries';
import { Form } from '../parts/form';
import { sentenceCase } from '../parts/format';
import { Panel, Section } from '../parts/layout';
import { Loaded } from '../parts/states';
import { Tag } from '../parts/tags';
import { Secret } from './secret';

const ROLE_CHOICES: Record<Role, string> = {
  platform: 'Platform: pushes and reads its own tickets',
  supervisor: 'Supervisor: approves any amount, with no limit',
  administrator: 'Administrator: does everything',
};

function NewKey(): ReactNode {
  const creation = useAction('createKey', { changes: ['listKeys'], quiet: true });
  if (creation.data) {
    return (
      <Secret label="Key" value={creation.data.key}>
        Copy the key now. Only its hash is stored, so it cannot be shown again.
      </Secret>
    );
  }
  return (
    <Form
      action={creation}
      submit="Make the key"
      onSubmit={(field) => creation.mutate({ body: { name: field('name'), role: field('role') as Role } })}
    >
      <TextInput
        name="name"
        label="Name"
        description="To rotate a key, make another with the same name and role."
        required
        withAsterisk={false}
        data-autofocus
      />
      <NativeSelect name="role" label="Role" data={ROLES.map((value) => ({ value, label: ROLE_CHOICES[value] }))} />
    </Form>
  );
}

function Revocation({ held: { id, name }, onClose }: { held: Key; onClose: () => void }): ReactNode {
  const revocation = useAction('revokeKey', { changes: ['listKeys'], quiet: true, onDone: onClose });
  return (
    <Modal opened onClose={onClose} title={`Revoke this key of ${name}?`}>
      <Form action={revocation} submit="Revoke" danger onSubmit={() => revocation.mutate({ id })}>
        <Text size="sm">Whatever uses it is refused within five seconds. This cannot be undone.</Text>
      </Form>
    </Modal>
  );
}

export function Keys(): ReactNode {
  const [creating, creation] = useDisclosure();
  const [revoking, setRevoking] = useState<Key>();
  const add = (
    <Button size="xs" variant="default" leftSection={<Plus size={14} />} onClick={creation.open}>
      Make a key
    </Button>
  );
  return (
    <Section title="API keys" aside={add}>
      <Loaded query={useRead('listKeys')}>
        {({ items }) => (
          <Panel flush>
            {items.length === 0 && (
              <Text size="sm" c="dimmed">
                None.
              </Text>
            )}
            {items.map((held) => (
              <Group key={held.id} gap="xs" wrap="nowrap" align="baseline">
                <Text size="sm" fw={500}>
                  {held.name}
                </Text>
                <Text size="xs" c="dimmed" ff="monospace" flex={1} truncate>
                  {held.id}
                </Text>
                <Tag>{sentenceCase(held.role)}</Tag>
                <Button
                  size="xs"
                  variant="default"
                  flex="none"
                  aria-label={`Revoke ${held.name}`}
                  onClick={() => setRevoking(held)}
                >
                  Revoke
                </Button>
              </Group>
            ))}
          </Panel>
        )}
      </Loaded>
      <Modal opened={creating} onClose={creation.close} closeOnClickOutside={false} title="Make a key">
        <NewKey />
      </Modal>
      {revoking && <Revocation held={revoking} onClose={() => setRevoking(undefined)} />}
    </Section>
  );
}
