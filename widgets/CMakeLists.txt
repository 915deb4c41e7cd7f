rigscope_pch(qt_pch
    HEADERS <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDoubleSpinBox> <QLabel> <QLineEdit> <QMenu>
            <QMouseEvent> <QPainter> <QPushButton> <QTimer> <QToolButton> <QTreeView> <QUndoStack>
            <chrono> <set> <stop_token>
    LIBRARIES Qt6::Widgets)

rigscope_library(widgets
    SOURCES controls.cpp document/background_task.cpp document/clip_files.cpp document/clip_thumbnails.cpp
            document/comparison.cpp document/crowd_run.cpp document/document.cpp document/edit_actions.cpp
            document/edit_study.cpp document/fix_actions.cpp panels/dialogs.cpp panels/fix_report.cpp
            document/editor.cpp document/engine_preview.cpp document/file_batch.cpp document/file_operations.cpp
            document/file_watch.cpp document/live_reload.cpp document/motion_study.cpp document/my_engines.cpp
            document/notices.h models/verdict_model.cpp panels/verdict_panel.cpp
            document/playback.cpp document/problems.cpp document/recovery.cpp document/sample_files.cpp
            document/saving.cpp document/selection.cpp document/view_state.cpp models/bone_model.cpp
            models/clip_model.cpp models/problem_model.cpp modes/modes.cpp panels/banner.cpp panels/bone_field.cpp
            panels/bone_panel.cpp panels/bound_fields.cpp panels/check_dialogs.cpp panels/clip_panel.cpp
            panels/export_dialog.cpp panels/file_dialogs.cpp panels/problems_panel.cpp panels/record_dialog.cpp text.cpp
            theme.cpp timeline/curve_lane.cpp timeline/key_lanes.cpp timeline/motion_lanes.cpp timeline/time_axis.cpp
            timeline/timeline.cpp timeline/transport.cpp viewport/annotations.cpp viewport/bone_labels.cpp
            viewport/gizmo.cpp viewport/gizmo_control.cpp viewport/hud.cpp
            viewport/motion_marks.cpp viewport/quality_governor.cpp viewport/ruler.cpp viewport/stage.cpp
            viewport/uploader.cpp viewport/view_actions.cpp viewport/viewport.cpp viewport/viewport_input.cpp
            document/bone_filter.cpp document/option_actions.cpp document/versions.cpp panels/go_to_finding.cpp
            row_styles.cpp viewport/camera_actions.cpp viewport/compass.cpp viewport/vertex_card.cpp
            document/panorama.cpp offscreen_source.cpp panels/lighting_dialog.cpp
    PUBLIC rigscope::render Qt6::Widgets Qt6::OpenGLWidgets
    PRIVATE rigscope::resources imgui Qt6::Svg ${CMAKE_DL_LIBS}
    PCH_FROM qt_pch)
set_target_properties(rigscope_widgets PROPERTIES AUTOMOC ON)

foreach(mode IN ITEMS preview blend compare attach crowd retarget review)
    add_subdirectory(modes/${mode})
endforeach()
