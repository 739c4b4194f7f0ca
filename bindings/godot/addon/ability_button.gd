class_name GasAbilityButton
extends Button
## A button for one ability of a [GasActor], with its tooltip, its cooldown and its charges.
##
## Holding it holds the ability's input, and an ability that has none is activated. Unless you give
## it a text or an icon, it takes the ability's title and icon.

## A tooltip with fewer characters than this is not wrapped.
const SHORT_TOOLTIP := 40

## Whose ability it is. While that is absent or lacks the ability, the button is disabled.
@export var actor: GasActor
## The ability's name in content.
@export var ability: StringName
## Of the shade that shrinks as the ability cools down.
@export var cooldown_color := Color(0, 0, 0, 0.6)
## A long tooltip is wrapped at this many pixels.
@export var tooltip_width := 320

# What _draw shows.
var _cooldown_ratio := 0.0
var _charges := ""
var _is_labelled := false


func _init() -> void:
	focus_mode = FOCUS_NONE
	button_down.connect(_on_down)
	button_up.connect(_on_up)


func _process(_delta: float) -> void:
	disabled = not _has_ability()
	var ratio := 0.0 if disabled else actor.get_cooldown_ratio(ability)
	var has_charges := not disabled and actor.get_max_charges(ability) > 0
	var charges := str(actor.get_charges(ability)) if has_charges else ""
	if ratio != _cooldown_ratio or charges != _charges:
		_cooldown_ratio = ratio
		_charges = charges
		queue_redraw()
	if not disabled and not _is_labelled:
		_is_labelled = true
		if text.is_empty() and not icon:
			icon = actor.world.get_icon(ability)
			text = "" if icon else actor.world.get_title(ability)


func _draw() -> void:
	var shade := size.y * _cooldown_ratio
	draw_rect(Rect2(0, size.y - shade, size.x, shade), cooldown_color)
	var font_size := get_theme_font_size(&"font_size")
	var corner := Vector2(0, font_size)
	draw_string(get_theme_font(&"font"), corner, _charges, HORIZONTAL_ALIGNMENT_RIGHT, size.x - 4, font_size)


func _get_tooltip(_at: Vector2) -> String:
	if not tooltip_text.is_empty() or not _has_ability():
		return tooltip_text
	return (actor.world.get_title(ability) + "\n" + actor.describe(ability)).strip_edges()


func _make_custom_tooltip(for_text: String) -> Object:
	if for_text.length() < SHORT_TOOLTIP:
		return null
	var label := Label.new()
	label.theme_type_variation = &"TooltipLabel"
	label.text = for_text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.custom_minimum_size.x = tooltip_width
	return label


func _has_ability() -> bool:
	return is_instance_valid(actor) and actor.exists() and not ability.is_empty() and actor.has_ability(ability)


func _on_down() -> void:
	if not _has_ability():
		return
	var input := actor.get_input_of(ability)
	if input.is_empty():
		actor.activate(ability)
	else:
		actor.press(input)


func _on_up() -> void:
	if _has_ability() and not actor.get_input_of(ability).is_empty():
		actor.release(actor.get_input_of(ability))
