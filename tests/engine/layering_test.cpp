#include "engine/core/files.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace rigscope::test {
namespace {

/// The table of folders in the architecture page: what each may use, directly or through those.
class FolderRules {
public:
    explicit FolderRules(const QString& page) {
        static const QRegularExpression row(R"(^\| `([\w/]+)` \|[^|]*\|([^|]*)\|$)",
                                            QRegularExpression::MultilineOption);
        static const QRegularExpression quoted("`([\\w/]+)`");
        for (const QRegularExpressionMatch& match :
             row.globalMatch(page.section("## Folders", 1).section("\n## ", 0, 0))) {
            QStringList& usable = usable_[match.captured(1)];
            for (const QRegularExpressionMatch& name : quoted.globalMatch(match.captured(2)))
                usable << name.captured(1) << usable_.value(name.captured(1));
        }
    }

    /// The headers that a file includes against the table.
    [[nodiscard]] QStringList offences(const QString& file, const QString& source) const {
        // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read a raw string with a quote in it.
        static const QRegularExpression include("#\\s*include\\s*[<\"]([^>\"]+)");
        const QString own = layerOf(file);
        if (own.isEmpty()) return {"a folder that the page does not list"};
        QStringList found;
        for (const QRegularExpressionMatch& match : include.globalMatch(source))
            if (const QString header = match.captured(1); !mayInclude(file, own, header)) found << header;
        return found;
    }

private:
    /// The longest of the table's folders that the path lies in.
    [[nodiscard]] QString layerOf(const QString& path) const {
        static const QRegularExpression ofMode(R"(^widgets/modes/\w+/)");
        if (path.contains(ofMode)) return "widgets/modes/NAME";
        QString folder = path;
        while (!folder.isEmpty() && !usable_.contains(folder)) folder = folder.section('/', 0, -2);
        return folder;
    }

    [[nodiscard]] bool mayInclude(const QString& file, const QString& own, const QString& header) const {
        static const QRegularExpression qt(R"(^(Q[A-Zt]|q\w+\.h$))");
        if (header.contains(qt)) return !file.startsWith("engine/");
        const QString used = layerOf(header);
        if (used == "widgets/modes/NAME")
            return own == used ? header.section('/', 2, 2) == file.section('/', 2, 2)
                               : file == "widgets/modes/modes.cpp" || usable_[own].contains(used);
        return used.isEmpty() || used == own || usable_[own].contains(used);
    }

    QMap<QString, QStringList> usable_;
};

FolderRules documentedRules() {
    return FolderRules(QString::fromStdString(must(readFile(RIGSCOPE_SOURCE_DIR "/docs/architecture.md"))));
}

class LayeringTest : public QObject {
    Q_OBJECT

private slots:
    static void theRulesCatchOffenders() {
        const FolderRules layers = documentedRules();
        QCOMPARE(layers.offences("engine/anim/a.cpp",
                                 "#include <QString>\n# include <QtCore/qglobal.h>\n#include "
                                 "<queue>\n#include \"engine/io/load.h\"\n#include \"engine/core/text.h\""),
                 QStringList({"QString", "QtCore/qglobal.h", "engine/io/load.h"}));
        for (const auto& [file, header] : {std::pair("engine/render/a.h", "engine/scene/scene.h"),
                                           {"engine/inspect/checks/a.h", "engine/io/load.h"},
                                           {"widgets/document/a.h", "widgets/panels/banner.h"},
                                           {"widgets/panels/a.h", "widgets/modes/blend/blend_mode.h"},
                                           {"widgets/modes/crowd/a.h", "widgets/modes/blend/blend_mode.h"}})
            QCOMPARE(layers.offences(file, QString("#include \"%1\"").arg(header)), QStringList(header));
        QCOMPARE(layers.offences("engine/new/a.h", "").size(), 1);
    }

    static void theCodeIsAsTheArchitecturePageSays() {
        const FolderRules layers = documentedRules();
        const std::filesystem::path root = RIGSCOPE_SOURCE_DIR;
        int files = 0;
        for (const char* top : {"engine", "widgets", "app", "resources"})
            for (const auto& entry : std::filesystem::recursive_directory_iterator(root / top)) {
                if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
                ++files;
                const QString file = entry.path().lexically_relative(root).c_str();
                const QStringList found = layers.offences(file, QString::fromStdString(must(readFile(entry.path()))));
                QVERIFY2(found.empty(), qPrintable(file + " uses " + found.join(", ")));
            }
        QVERIFY(files > 300);
    }
};

const Suite layeringSuite = suiteOf<LayeringTest>("layering");

} // namespace
} // namespace rigscope::test

#include "layering_test.moc"
