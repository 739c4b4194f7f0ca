import { create } from 'zustand';
import { notify } from '../shell/notices';
import { call, messageOf } from './server';

/** The part of JSON Schema that `gaskit schema` writes. */
export interface Schema {
  [keyword: string]: unknown;
  $ref?: string;
  title?: string;
  description?: string;
  type?: string | string[];
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  if?: Schema;
  then?: Schema;
  else?: Schema;
  definitions?: Record<string, Schema>;
}

/** Of content files, with the plugin's code. Null until it has come. */
export const useSchema = create<{ schema: Schema | null }>(() => ({ schema: null }));

export function loadSchema(): void {
  call<{ schema: Schema }>('schema').then(
    ({ schema }) => useSchema.setState({ schema }),
    (error: unknown) => notify(`There is no completion or help: ${messageOf(error)}`, 'error'),
  );
}
