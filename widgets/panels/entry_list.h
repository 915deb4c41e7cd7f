#pragma once

#include "widgets/controls.h"

#include <QListWidget>

namespace rigscope {

/// A short list of a workspace's entries, of which one is chosen for editing.
class EntryList : public QListWidget {
public:
    explicit EntryList(const char* name) {
        setObjectName(name);
        setMinimumHeight(58);
        QSizePolicy takesSpareRoom(QSizePolicy::Preferred, QSizePolicy::Ignored);
        takesSpareRoom.setVerticalStretch(1);
        setSizePolicy(takesSpareRoom);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

    /// A list that has grown chooses its last entry, which is the new one.
    void setEntries(const QStringList& texts) {
        const int last = static_cast<int>(texts.size()) - 1;
        const int chosen = last >= count() ? last : std::min(currentRow(), last);
        {
            const QSignalBlocker quiet(this);
            while (count() > texts.size()) delete item(count() - 1);
            while (count() < texts.size()) addItem("");
            for (int index = 0; index <= last; ++index) item(index)->setText(texts[index]);
        }
        setCurrentRow(chosen);
    }

    /// Null if none is chosen.
    template <typename Entry>
    [[nodiscard]] Entry* chosenIn(std::vector<Entry>& entries) const {
        return currentRow() >= 0 && currentRow() < std::ssize(entries) ? &entries[currentRow()] : nullptr;
    }

    template <typename Entry, typename Value>
    [[nodiscard]] Value* chosenIn(std::vector<Entry>& entries, Value Entry::*member) const {
        Entry* entry = chosenIn(entries);
        return entry ? &(entry->*member) : nullptr;
    }

    template <typename Entry>
    void eraseChosen(std::vector<Entry>& entries) const {
        if (chosenIn(entries)) entries.erase(entries.begin() + currentRow());
    }
};

} // namespace rigscope
