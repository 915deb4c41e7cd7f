#include "widgets/timeline/motion_lanes.h"

#include "engine/scene/clip_events.h"
#include "engine/view/colors.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {
namespace {

constexpr double grabReach = 8;

Lane eventLane(Editor& editor, const std::vector<ClipEvent>& events) {
    const auto paint = [events](QPainter& painter, const QRectF& row, const TimeAxis& axis) {
        painter.setPen(theme::color(colors::ghostA));
        for (const ClipEvent& event : events) {
            const double x = axis.toX(event.time);
            painter.fillRect(QRectF(x - 1.5, row.top() + 2, 3, row.height() - 4), painter.pen().color());
            painter.drawText(QRectF(x + 5, row.top(), 200, row.height()), Qt::AlignVCenter, shown(event.name));
        }
    };
    const auto press = [&editor](double x, const TimeAxis& axis) -> Lane::Drag {
        const std::vector<EventMarker>& markers = editor.workspace().events;
        for (std::size_t index = 0; index < markers.size(); ++index)
            if (markers[index].clip == editor.playback.clipRef() &&
                std::abs(axis.toX(markers[index].time) - x) < grabReach)
                return [&editor, index](double time) {
                    editor.document.edit("Move Event", [&](Workspace& workspace) {
                        if (index < workspace.events.size())
                            workspace.events[index].time =
                                static_cast<float>(std::clamp(time, 0.0, editor.playback.duration()));
                    });
                };
        return {};
    };
    return {"Events", paint, press};
}

Lane notesLane(const std::vector<Note>& notes) {
    return {"Notes", [notes](QPainter& painter, const QRectF& row, const TimeAxis& axis) {
                painter.setPen(theme::tones().accent);
                for (auto note = notes.begin(); note != notes.end(); ++note) {
                    const double x = axis.toX(note->time);
                    const double room = (note + 1 == notes.end() ? row.right() : axis.toX(note[1].time)) - x - 10;
                    painter.fillRect(QRectF(x - 1.5, row.top() + 2, 3, row.height() - 4), painter.pen().color());
                    painter.drawText(
                        QRectF(x + 5, row.top(), room, row.height()), Qt::AlignVCenter,
                        painter.fontMetrics().elidedText(shown(note->text), Qt::ElideRight, static_cast<int>(room)));
                }
            }};
}

Lane contactLane(const Editor& editor, int foot) {
    std::vector<FootContact> contacts = editor.motion.footwork().contacts;
    std::erase_if(contacts, [foot](const FootContact& contact) { return contact.node != foot; });
    const QColor color = theme::faded(theme::color(colors::ofSide(editor.character().sides[foot])), 0.5F);
    return {shown(editor.character().skeleton().label(foot)),
            [contacts, color](QPainter& painter, const QRectF& row, const TimeAxis& axis) {
                painter.setPen(theme::tones().text);
                for (const FootContact& contact : contacts) {
                    const QRectF bar(QPointF(axis.toX(contact.start), row.top() + 1),
                                     QPointF(axis.toX(contact.end), row.bottom() - 1));
                    if (!bar.intersects(row)) continue;
                    painter.fillRect(bar, color);
                    if (bar.width() > 60)
                        painter.drawText(bar.intersected(row), Qt::AlignCenter,
                                         (bar.width() > 110 ? "slides " : "") + fixed(contact.slide * 100, 1) + " cm");
                }
            }};
}

/// The bar is as high as the clip's weight, with a mark wherever the clip starts over.
Lane weightLane(const BlendPreview& blend, std::vector<WeightedClip> (BlendPreview::*partsAt)(double) const,
                std::size_t part) {
    const WeightedClip first = (blend.*partsAt)(0)[part];
    return {shown(first.clip->label()),
            [blend, partsAt, part, color = theme::color(colors::ofClip(blend.indexOf(first)))](
                QPainter& painter, const QRectF& row, const TimeAxis& axis) {
                QPolygonF outline = {{axis.left(), row.bottom() - 1}};
                double before = 0;
                painter.setPen(color);
                for (int step = 0; axis.left() + 2 * step <= axis.right(); ++step) {
                    const double x = axis.left() + 2 * step;
                    const WeightedClip now = (blend.*partsAt)(axis.toTime(x))[part];
                    const double top = row.bottom() - 1 - now.weight * (row.height() - 3);
                    outline << QPointF(x, top);
                    if (std::exchange(before, now.time) > now.time)
                        painter.drawLine(QPointF(x, top), QPointF(x, row.bottom() - 1));
                }
                painter.setPen(Qt::NoPen);
                painter.setBrush(theme::faded(color, 0.55F));
                painter.drawPolygon(outline << QPointF(outline.back().x(), row.bottom() - 1));
            }};
}

/// B's bar begins where the fade does, and A's ends where the fade does. Dragging a bar moves that end.
void makeDraggable(Lane& lane, Editor& editor, bool isA) {
    const Transition transition = editor.workspace().blend.transition;
    const double end = transition.start + (isA ? transition.length : 0);
    lane.paint = [paintBar = lane.paint, end](QPainter& painter, const QRectF& row, const TimeAxis& axis) {
        paintBar(painter, row, axis);
        painter.setBrush(theme::tones().text);
        painter.drawRoundedRect(QRectF(axis.toX(end) - 3, row.top() + 1, 6, row.height() - 2), 2, 2);
    };
    lane.press = [&editor, end, isA](double x, const TimeAxis& axis) -> Lane::Drag {
        if (isA ? x > axis.toX(end) + grabReach : x < axis.toX(end) - grabReach) return {};
        const double frame = 1 / editor.playback.frameRate();
        return [&editor, isA, offset = end - std::round(axis.toTime(x) / frame) * frame](double time) {
            editor.document.edit("Adjust Transition", [&](Workspace& workspace) {
                Transition& edited = workspace.blend.transition;
                (isA ? edited.length : edited.start) =
                    static_cast<float>(std::max(time + offset - (isA ? edited.start : 0), 0.0));
            });
        };
    };
}

} // namespace

Lanes markLanes(Editor& editor) {
    Lanes lanes;
    std::vector<ClipEvent> events = eventsOf(editor.document.scene());
    std::erase_if(events, [&](const ClipEvent& event) { return event.clip != editor.playback.clipIndex(); });
    if (!events.empty()) lanes.push_back(eventLane(editor, events));
    std::vector<Note> notes = editor.workspace().review.notes;
    std::erase_if(notes,
                  [&](const Note& note) { return !editor.playback.clip() || note.clip != editor.playback.clipRef(); });
    std::ranges::stable_sort(notes, {}, &Note::time);
    if (!notes.empty()) lanes.push_back(notesLane(notes));
    if (editor.workspace().motion.showContacts)
        for (const int foot : editor.motion.footwork().feet) lanes.push_back(contactLane(editor, foot));
    return lanes;
}

Lanes blendLanes(Editor& editor) {
    const BlendPreview& blend = *editor.playback.blend();
    const std::vector<WeightedClip> parts = blend.partsAt(0);
    Lanes lanes;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (!parts[part].clip) continue;
        lanes.push_back(weightLane(blend, &BlendPreview::partsAt, part));
        if (blend.setup().kind == BlendKind::transition) makeDraggable(lanes.back(), editor, part == 0);
    }
    for (std::size_t layer = 0; layer < blend.layersAt(0).size(); ++layer)
        lanes.push_back(weightLane(blend, &BlendPreview::layersAt, layer));
    return lanes;
}

} // namespace rigscope
