// The words of the formula language, with their help. A test holds the list to the library's own.

export interface FormulaWord {
  name: string;
  /** A word with no brackets has none. */
  parameters?: string[];
  description: string;
}

function word(form: string, description: string): FormulaWord {
  const [name, list] = form.split(/[()]/);
  return { name, parameters: list?.split(', '), description };
}

/** A parameter that is called `attribute`, `tag` or a kind of definition takes the name of one. */
export const FUNCTIONS = [
  word('min(a, b)', 'The least of two or more.'),
  word('max(a, b)', 'The greatest of two or more.'),
  word('clamp(x, low, high)', 'Keeps x from going below `low` or above `high`.'),
  word('abs(x)', 'x without its sign.'),
  word('floor(x)', 'Rounds down.'),
  word('ceil(x)', 'Rounds up.'),
  word('round(x)', 'Rounds to the nearest, and halves away from zero.'),
  word('sqrt(x)', 'The square root.'),
  word('pow(x, exponent)', 'x to a power.'),
  word('mod(x, divisor)', 'The remainder, with the sign of x.'),
  word('lerp(a, b, t)', 'Goes from a to b as t goes from 0 to 1.'),
  word('if(test, a, b)', 'a if the condition holds, and otherwise b.'),
  word('snapshot(x)', 'Reads what is inside once, where the formula would otherwise follow it.'),
  word('curve(curve, x)', 'The value of a curve at x.'),
  word('base(attribute)', 'An attribute without its lasting modifiers.'),
  word('bonus(attribute)', 'What lasting modifiers add to an attribute.'),
  word('captured(attribute)', 'An attribute as it was when the effect behind a hit was made.'),
  word('spendable(attribute)', 'How much of an attribute a hit could take.'),
  word('spent(attribute)', 'What this run’s last commit took of an attribute.'),
  word('has(actor, tag)', 'Whether an actor has a tag, or one of its children. `=State` leaves the children out.'),
  word('count(actor, tag)', 'How many times an actor has a tag.'),
  word('stacks(actor, effect)', 'The stacks of an effect on an actor.'),
  word('remaining(actor, effect)', 'The seconds left of an effect: 0 if it is absent.'),
  word('source_of(actor, effect)', 'Whoever put that effect on an actor.'),
  word('cooldown(actor, ability)', 'The seconds until an ability is ready.'),
  word('charges(actor, ability)', 'The charges of an ability that are in hand.'),
  word('enemies(a, b)', 'Whether two actors are enemies.'),
  word('allies(a, b)', 'Whether two actors are allies.'),
  word('on_team(actor, team)', 'Whether an actor is on a team.'),
  word('owns(a, b)', 'Whether the first actor owns the second.'),
  word('owner_of(actor)', 'An actor’s owner.'),
  word('among(actor, set)', 'Whether an actor is in a set that a step has remembered.'),
  word('size(set)', 'How many actors a set has.'),
  word('distance(a, b)', 'From one place or actor to another.'),
  word('angle(a, b)', 'The degrees between the facing of a and the way to b.'),
  word('sees(a, b)', 'Whether no wall or scenery lies between two places.'),
  word('point(x, y, z)', 'A point of the world.'),
  word('offset(place, ahead, right, up)', 'So far from a place, by its facing. The last two may be left out.'),
  word('toward(from, to, most)', '`from`, facing `to`, and moved up to `most` toward it.'),
  word('turned(place, degrees)', 'A place, turned to the right.'),
];

/** Each may stand before a dot and an attribute. */
export const ACTORS = [
  word('source', 'The actor that the effect is from, or that has the ability.'),
  word('target', 'The actor that the effect is on, or that the ability is aimed at.'),
  word('owner', 'The actor that has the ability or the graph.'),
  word('self', 'In steps, the actor that has the effect or the ability.'),
  word('found', 'In the `each` of a `find`, the actor in hand.'),
  word('event.source', 'In a trigger, who did it.'),
  word('event.target', 'In a trigger, to whom it was done.'),
  word('instigator', 'In a graph, who caused the signal.'),
  word('originator', 'In a graph, where the signal began.'),
];

export const WORDS = [
  word('level', 'The level of the effect or the run.'),
  word('stacks', 'The stacks of this effect.'),
  word('distance', 'From the source’s centre to the target’s.'),
  word('aim', 'In steps, the place that is aimed at.'),
  word('index', 'In a `repeat`, the round, from 0.'),
  word('caller', 'With a dot and a tag: the number that whoever applies the effect gives under that tag.'),
  word('event.amount', 'In a trigger, the event’s number, or the size of the change or the hit.'),
  word('event.value', 'In a trigger, the attribute or the stacks after the change.'),
  word('event.old_value', 'In a trigger, the attribute or the stacks before the change.'),
  word('event.level', 'In a trigger, the level of the effect or ability that it is about.'),
  word('event.cancelled', 'At an end: the run did not finish, or the effect did not expire.'),
  word('event.asked', 'Of a hit, the amount before any stage.'),
  word('event.landed', 'Of a hit, what came to the stage `absorb`.'),
  word('event.absorbed', 'Of a hit, what shields took.'),
  word('event.dealt', 'Of a hit, what the pool really lost or gained.'),
  word('event.excess', 'Of a hit, the overkill or the overhealing.'),
  word('event.killed', 'Whether the hit has killed.'),
];

/** In a graph, beside its own variables. */
export const SIGNAL_WORDS = [
  word('$instigator', 'Who caused the signal.'),
  word('$originator', 'Where the signal began.'),
  word('$value', 'The number that the signal carries.'),
  word('$owner', 'The actor that has the graph.'),
  word('$targets', 'In an ability, the run’s targets.'),
  word('$level', 'In an ability, its level.'),
];

export const formOf = ({ name, parameters }: FormulaWord) => (parameters ? `${name}(${parameters.join(', ')})` : name);

/** The function whose brackets are open at the end of a text, and which argument that is in. */
export function openCall(text: string): { word: FormulaWord; argument: number } | undefined {
  const open: { name: string; argument: number }[] = [];
  for (const [token, name] of text.matchAll(/(\w*)\s*\(|[),]/g)) {
    if (token === ')') open.pop();
    else if (token !== ',') open.push({ name: name.toLowerCase(), argument: 0 });
    else if (open.length) open.at(-1)!.argument++;
  }
  const word = FUNCTIONS.find(({ name }) => name === open.at(-1)?.name);
  return word && { word, argument: open.at(-1)!.argument };
}
