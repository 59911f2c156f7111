"""The whole picture: the opponent's city, the track, a page, the details and one's own city."""

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.seven_wonders_duel import cities, glyphs, pages, phrases, tiles, track
from duelhall_client.boards.seven_wonders_duel.corners import draw_corners
from duelhall_client.boards.seven_wonders_duel.frame import Frame
from duelhall_client.boards.seven_wonders_duel.pages import PAGES, Page
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, name_of
from duelhall_client.boards.seven_wonders_duel.selection import Selection, details
from duelhall_client.boards.seven_wonders_duel.wide import cities as wide_cities
from duelhall_client.boards.seven_wonders_duel.wide import tiles as wide_tiles
from duelhall_client.boards.seven_wonders_duel.wide import track as wide_track

_LEAST_COLUMN_WIDTH = 12
_TABS_WIDTH = 35


def draw(canvas: Canvas, scene: DuelScene, page: Page, selection: Selection) -> None:
    frame = Frame.of(canvas.width, canvas.height)
    left, top = (canvas.width - frame.width) // 2, (canvas.height - frame.height) // 2
    for seat, y in ((scene.far, top), (scene.near, top + frame.near_city_top)):
        if frame.is_wide:
            wide_cities.draw_city(canvas, scene, seat, frame, left, y, selection.subject)
        else:
            cities.draw_band(canvas, scene, seat, left, y, selection.subject)

    y = top + frame.track_top
    _draw_tabs(canvas, scene, page, left + frame.width - frame.is_wide, y)
    if frame.is_wide:
        wide_track.draw_track(
            canvas, scene, Box(left + 1, y, frame.width - _TABS_WIDTH - 3, frame.track_rows)
        )
    else:
        track.draw_track(canvas, scene, left + 1, y, with_points=frame.track_rows > 1)

    area = Box(left, top + frame.page_top, frame.width, frame.page_rows)
    if page == "table" and scene.view["age"]:
        _draw_under_the_cards(canvas, scene, frame, area)
        draw_corners(canvas, scene, selection, area, is_wide=frame.is_wide)
    _draw_page(canvas, scene, page, selection, frame, area)
    _draw_details(canvas, scene, selection, frame, left + 1, top + frame.details_top)

    if not frame.is_wide and (width := left - 2) >= _LEAST_COLUMN_WIDTH and scene.view["age"]:
        cities.draw_column(canvas, scene, scene.near, Box(left - width - 1, top, width, frame.height))
        cities.draw_column(canvas, scene, scene.far, Box(left + frame.width + 2, top, width, frame.height))


def _draw_tabs(canvas: Canvas, scene: DuelScene, shown: Page, end: int, y: int) -> None:
    for page in reversed(PAGES):
        label = phrases.AGES[scene.view["age"]] if page == "table" else page.title()
        end -= len(label)
        canvas.put(end, y, label, inks.MARKED if page == shown else inks.FAINT, target=("page", page))
        end -= 1


def _placed(box: Box, area: Box) -> Box:
    return box._replace(x=area.x + box.x, y=area.y + box.y)


def _draw_under_the_cards(canvas: Canvas, scene: DuelScene, frame: Frame, area: Box) -> None:
    boxes = [_placed(box, area) for box in pages.slot_boxes(scene, frame)]
    for move in scene.view["last_moves"]:
        if move["slot"] is None or move["seat"] == scene.viewer:
            continue
        if frame.is_wide:
            wide_tiles.draw_gap(canvas, scene, move["seat"], move["action"], boxes[move["slot"]])
        else:
            tiles.draw_gap(canvas, scene, move["action"], boxes[move["slot"]])
    for slot, box in zip(scene.view["layout"], boxes, strict=True):
        if slot and slot["card"] is None:
            tiles.draw_back(canvas, scene, slot["back"], box, in_words=frame.is_wide)


def _draw_page(
    canvas: Canvas, scene: DuelScene, page: Page, selection: Selection, frame: Frame, area: Box
) -> None:
    sheet = pages.lay_out(scene, page, frame)
    draw_card = wide_tiles.draw_card if frame.is_wide else tiles.draw_card
    draw_wonder = wide_tiles.draw_wonder if frame.is_wide else tiles.draw_wonder_row
    for x, y, caption in sheet.captions:
        canvas.put(area.x + x, area.y + y, caption, inks.STRONG)
    for item, spot_box, is_open in sheet.spots:
        box, is_selected = _placed(spot_box, area), item == selection.item
        if item in scene.catalogue["cards"]:
            draw_card(canvas, scene, item, box, is_open=is_open)
        elif item in scene.catalogue["progress_tokens"]:
            tiles.draw_token_row(canvas, scene, item, box, is_open=is_open or page == "table")
        elif page == "wonders":
            draw_wonder(canvas, scene, item, box)
        else:
            tiles.draw_offer(canvas, scene, item, box, is_selected=is_selected, in_words=frame.is_wide)
            continue
        if is_selected:
            tiles.draw_cursor(canvas, box)


def _draw_details(
    canvas: Canvas, scene: DuelScene, selection: Selection, frame: Frame, x: int, y: int
) -> None:
    item, width = selection.subject, frame.width - 1
    if not frame.detail_rows:
        return
    if item is None:
        canvas.paragraph(x, y, width, frame.detail_rows, phrases.last_moves(scene), glyphs.RECENT)
        return
    for row, line in enumerate(details(scene, item, frame)[: frame.detail_rows]):
        canvas.put(x, y + row, fit(line, width))
    canvas.put(x, y, name_of(scene, item), inks.FOCUS)
