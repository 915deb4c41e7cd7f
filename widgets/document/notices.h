#pragma once

#include "engine/core/finding.h"

#include <QObject>

#include <functional>
#include <vector>

namespace rigscope {

/// Something to tell the user without stopping them.
struct Notice {
    struct Choice {
        QString text;
        std::function<void()> action;
    };

    Severity severity = Severity::info;
    QString text = {};
    std::vector<Choice> choices = {};
    bool staysUntilAnswered = false;   ///< Otherwise a later notice, or the next file opened, replaces it.
    bool addsToOthers = false;         ///< It does not replace the notices that are shown.
    std::function<bool()> isMoot = {}; ///< Asked after each edit. If so, the notice goes away.
};

class Notices : public QObject {
    Q_OBJECT

public:
    void post(const Notice& notice) { emit posted(notice); }

signals:
    void posted(const rigscope::Notice& notice);
};

} // namespace rigscope
