#include "widgets/panels/record_dialog.h"

#include "engine/capture/engine_film.h"
#include "engine/capture/recording.h"
#include "engine/core/files.h"
#include "engine/core/text.h"
#include "widgets/offscreen_source.h"
#include "widgets/panels/bound_fields.h"
#include "widgets/panels/dialogs.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QRegularExpression>
#include <QSettings>

namespace rigscope {
namespace {

constexpr std::array recordingSizes = {glm::ivec2(480, 480), glm::ivec2(640, 480), glm::ivec2(1080, 1080),
                                       glm::ivec2(1280, 720), glm::ivec2(1920, 1080)};
constexpr std::array recordingExtensions = {".gif", ".mp4", ".png", ".png"};

enum class Subject : std::uint8_t { motion, turningMotion, turningPose };

QString motionTitle(const Editor& editor) {
    if (editor.playback.blend()) return "Blend";
    return editor.playback.clip() ? shown(editor.playback.clip()->label()) : "Pose";
}

/// What plays, at its speed and between its in and out points.
Film recordingOf(const Editor& editor, Subject subject) {
    const Playback& playback = editor.playback;
    const ViewOptions& options = editor.view.options();
    const auto [in, out] = playback.range();
    const bool moves = subject != Subject::turningPose && options.pose == PoseKind::animated && playback.speed() != 0;
    const double span = moves ? (out - in) * (playback.wrap() == Wrap::pingPong ? 2 : 1) : 0;
    const double start = playback.speed() > 0 ? 0 : span;
    const auto timeAt = [in, length = out - in, start, speed = playback.speed(),
                         held = moves ? std::nullopt : std::optional(playback.time())](double seconds) {
        return held.value_or(in + wrapTime(start + seconds * speed, length, Wrap::pingPong));
    };
    Film film{.scene = editor.document.scene(),
              .poseAt = [scene = editor.document.scene(), motion = editor.shownMotion(),
                         timeAt](double seconds) { return poseAt(scene, motion, timeAt(seconds)); },
              .duration = moves ? span / std::abs(playback.speed()) : 0,
              .turntable = subject != Subject::motion,
              .camera = editor.view.characterCamera(),
              .skeleton = options.skeleton,
              .options = options.drawOptions(),
              .environment = editor.panorama.environment()};
    if (!editor.enginePreview.engine() || options.mode.judgesClips) return film;
    if (const auto played = editor.enginePreview.play(editor.shownMotion(), playback.clipIndex()))
        addEngineToFilm(film, [inEngine = *played, timeAt](double seconds) { return inEngine(timeAt(seconds)); });
    return film;
}

void record(Editor& editor, const Film& film, const std::filesystem::path& output) {
    const BackgroundTask::Job job = [&editor, film, output,
                                     makeRenderer = offscreenSource()](const Progress& progress) {
        const Result<FilmReport> report =
            makeRenderer().and_then([&](const std::unique_ptr<OffscreenRenderer>& renderer) {
                return recordFilm(film, *renderer, output, progress);
            });
        return [&editor, report] {
            if (!report) {
                editor.reportError(report.error());
                return;
            }
            const QString names = fileNameOf(report->files.front()) +
                                  (report->files.size() > 1 ? " to " + fileNameOf(report->files.back()) : "");
            Notice saved{Severity::info,
                         QString("Saved %1, with %2.").arg(names, qs(counted(report->frames, "frame")))};
            for (const Finding& warning : report->warnings)
                saved = {warning.severity, saved.text + ' ' + shown(warning.message)};
            editor.notices.post(saved);
        };
    };
    editor.recording.enqueue("Recording " + fileNameOf(output), job);
}

/// The file dialog has asked about `output` only, which a sequence does not write.
void recordOrAsk(Editor& editor, const Film& film, const std::filesystem::path& output) {
    for (const std::filesystem::path& file : filesOfFilm(film, output))
        if (std::error_code ignored; file != output && exists(file, ignored)) {
            editor.notices.post(
                {Severity::warning,
                 fileNameOf(file) + " is there already. Nothing was recorded yet.",
                 {{"Replace the Sequence", [&editor, film, output] { record(editor, film, output); }}}});
            return;
        }
    record(editor, film, output);
}

/// A choice that is as it was left the last time.
QComboBox* rememberedChoice(const char* name, const QString& tip, const QStringList& items) {
    QComboBox* box = comboBox(name, tip, items);
    box->setFocusPolicy(Qt::StrongFocus);
    const QString key = QString("record/") + name;
    box->setCurrentIndex(std::clamp(QSettings().value(key).toInt(), 0, box->count() - 1));
    QObject::connect(box, &QComboBox::currentIndexChanged, box, [key](int index) { QSettings().setValue(key, index); });
    return box;
}

} // namespace

void askToRecord(QWidget* parent, Editor& editor) {
    const QString title = motionTitle(editor).left(40);
    QStringList sizeNames;
    for (const glm::ivec2& size : recordingSizes) sizeNames << QString("%1 × %2").arg(size.x).arg(size.y);
    QComboBox* subject =
        rememberedChoice("recordSubject", "What moves", {title, title + " on a turntable", "This pose on a turntable"});
    QComboBox* format = rememberedChoice("recordFormat", "A GIF and an MP4 need ffmpeg",
                                         {"GIF", "MP4 video", "PNG sequence", "Contact sheet"});
    QComboBox* size = rememberedChoice("recordSize", "Of each frame, or of the whole sheet", sizeNames);
    QComboBox* framing = rememberedChoice("recordFraming", "Both look from the same direction as the viewport",
                                          {"Fit the whole motion", "As in the viewport"});
    auto* transparent = new QCheckBox("Transparent background");
    transparent->setToolTip("An MP4 cannot have one");
    const auto followFormat = [format, transparent] {
        transparent->setEnabled(static_cast<FilmFormat>(format->currentIndex()) != FilmFormat::mp4);
    };
    followFormat();
    QObject::connect(format, &QComboBox::currentIndexChanged, format, followFormat);
    // A dozen frames share a sheet's size.
    QObject::connect(format, &QComboBox::currentIndexChanged, format, [size](int index) {
        if (static_cast<FilmFormat>(index) == FilmFormat::sheet) size->setCurrentIndex(size->count() - 1);
    });

    QVBoxLayout* content =
        column({hint("The character and its props, in the viewport's light, at the speed and between the in and out "
                     "points that are set."),
                form({{"Show", subject}, {"Format", format}, {"Size", size}, {"Framing", framing}, {"", transparent}})},
               12);
    const QDialogButtonBox* buttons = openDialog(parent, "Record", content, [=, &editor] {
        Film film = recordingOf(editor, static_cast<Subject>(subject->currentIndex()));
        film.format = static_cast<FilmFormat>(format->currentIndex());
        film.size = recordingSizes[size->currentIndex()];
        film.fitsCamera = framing->currentIndex() == 0;
        if (transparent->isEnabled() && transparent->isChecked()) film.options.look.backdrop = Backdrop::transparent;

        const std::filesystem::path& file = film.scene.workspace.character;
        const std::string extension = recordingExtensions[format->currentIndex()];
        const std::string name =
            QString(title)
                .replace(QRegularExpression(R"([^\w-]+)", QRegularExpression::UseUnicodePropertiesOption), "_")
                .toStdString();
        askWhereToSave(parent, "Save Recording", QString("%1 (*%2)").arg(format->currentText(), qs(extension)),
                       withEnding(file, "_" + name + extension),
                       [&editor, film](const std::filesystem::path& output) { recordOrAsk(editor, film, output); });
    });
    buttons->button(QDialogButtonBox::Ok)->setText("Save…");
    buttons->window()->setMinimumWidth(380);
}

} // namespace rigscope
