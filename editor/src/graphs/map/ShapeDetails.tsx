// The keys of the chosen path, volume or actor, to type.
import { IconButton } from '../../shell/Icon';
import { OptionField, plainOption, VectorField } from '../details/fields';
import { RemarkList } from '../details/Help';
import type { Catalogue } from '../model/catalogue';
import { at, inOrder, type Edit } from '../model/edits';
import type { Remark } from '../model/problems';
import { get, list, text, type Value } from '../yaml/values';
import { setPoint } from './grips';
import type { Shape } from './shapes';
import { each, lengthOf } from './vectors';

interface Props {
  catalogue: Catalogue;
  shape: Shape;
  remarks: Remark[];
  onEdit: (edit: Edit) => void;
  onAddPoint: (after: number) => void;
  onRemovePoint: (place: number) => void;
}

const set = (key: string, value: Value | undefined): Edit => at([key], () => value);

export function ShapeDetails({ catalogue, shape, remarks, onEdit, onAddPoint, onRemovePoint }: Props) {
  const field = (key: string, type: string, isRequired = false) => {
    const described = catalogue.keysOf(shape.sort).find(({ name }) => name === key) ?? plainOption(key);
    return (
      <OptionField
        isLiteral
        option={{ ...described, type, isRequired }}
        value={get(shape.entry.value, key)}
        onChange={(value) => onEdit(set(key, value))}
      />
    );
  };
  return (
    <>
      <h3>{shape.name}</h3>
      <p className="faint">
        {shape.sort === 'actor' ? 'An actor of the scenario' : `A ${shape.sort}`} in {shape.file}
      </p>
      <RemarkList remarks={remarks} />
      {shape.sort === 'actor' && field('at', 'vector', true)}
      {shape.sort === 'volume' && (
        <>
          {field('centre', 'vector')}
          {shape.size ? field('size', 'vector', true) : field('radius', 'float', true)}
          <div className="graph-buttons">
            {shape.size ? (
              <button
                onClick={() =>
                  onEdit(
                    inOrder(
                      set('radius', text(String(Math.max(...shape.size!) / 2))),
                      set('size', undefined),
                      set('rotation', undefined),
                    ),
                  )
                }
              >
                Make it a sphere
              </button>
            ) : (
              <button
                onClick={() =>
                  onEdit(
                    inOrder(
                      set('size', list([0, 1, 2].map(() => text(String(2 * shape.radius || 1))))),
                      set('radius', undefined),
                    ),
                  )
                }
              >
                Make it a box
              </button>
            )}
          </div>
        </>
      )}
      {shape.sort === 'path' && (
        <>
          {field('kind', 'choice')}
          {field('closed', 'bool')}
          <h4>Points{get(shape.entry.value, 'placement') && ', before its placement'}</h4>
          {shape.points.map(({ position }, i) => (
            <div key={i} className="graph-control map-point">
              <span className="faint">{i}</span>
              <VectorField
                label={`point ${i}`}
                numbers={position.map(String)}
                onCommit={(numbers) => {
                  const typed = each((axis) => Number(numbers[axis]));
                  if (Number.isFinite(lengthOf(typed))) onEdit(setPoint(i, typed));
                }}
              />
              <IconButton icon="plus" label={`Add a point after ${i}`} onClick={() => onAddPoint(i)} />
              <IconButton icon="close" label={`Remove point ${i}`} onClick={() => onRemovePoint(i)} />
            </div>
          ))}
          {!shape.points.length && <button onClick={() => onAddPoint(-1)}>Add a point</button>}
        </>
      )}
    </>
  );
}
