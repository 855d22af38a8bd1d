"""For data with more than two features: whether to train on them all, and which two to see."""

from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import Combo, combo, label, row

_MODES = {
    "all": "Train on all features",
    "pair": "Train on a pair",
    "slice": "All, seen in a slice",
}


class FeaturesBar(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.view_changed)
        self._mode = combo("Features to train on", _MODES, self._choose)
        self._mode.setMinimumContentsLength(15)
        self._columns: list[Combo[int | None]] = [
            combo("Horizontal column", {}, self._pick_across),
            combo("Vertical column", {}, self._pick_up),
        ]
        layout = row(self._mode, label("Pair", wrap=False), *self._columns)
        for picker in self._columns:
            layout.setStretchFactor(picker, 1)
        self.setLayout(layout)
        self.setMaximumWidth(640)

    def refresh(self) -> None:
        trained, sliced = self.document.settings.pair, self.document.view.slice
        if trained:
            self._mode.choose("pair")
        else:
            self._mode.choose("slice" if sliced else "all")
        pair = trained or sliced
        titles: dict[int | None, str] = {} if pair else {None: "choose…"}
        titles.update(enumerate(self.document.dataset.feature_names))
        for index, picker in enumerate(self._columns):
            picker.fill(titles)
            picker.choose(pair[index] if pair else None)

    def _pick_across(self, across: int | None) -> None:
        up = self._columns[1].value
        if across is not None:
            self._pick(across, across + 1 if up is None or up == across else up)

    def _pick_up(self, up: int | None) -> None:
        across = self._columns[0].value
        if up is not None:
            self._pick(up - 1 if across is None or across == up else across, up)

    def _pick(self, across: int, up: int) -> None:
        """Picking a column is the one click from all features to the ordinary 2-D picture."""
        width = self.document.dataset.feature_count
        mode = "slice" if self._mode.value == "slice" else "pair"
        self._choose(mode, (across % width, up % width))

    def _choose(self, mode: str, pair: tuple[int, int] | None = None) -> None:
        settings, view = self.document.settings, self.document.view
        pair = pair or settings.pair or view.slice or (0, 1)
        trained = pair if mode == "pair" else None
        if trained != settings.pair:
            self.document.configure(pair=trained, lift=settings.lift if trained else "none")
            self.document.look(query=None)
        self.document.look(slice=pair if mode == "slice" else None, extent=None)
