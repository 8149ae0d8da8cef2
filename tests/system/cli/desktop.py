"""Runs a program in a real window on an X server of the test's own, and works it with xdotool."""
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from harness import CommandTest
from PIL import ImageChops, ImageGrab
from Xlib import X, display
from Xlib.protocol import event

PATIENCE_SECONDS = 90


def area_of(picture, channel):
    """The box of the pixels in which one of R, G and B is bright and the other two are dark, or None."""
    masks = [picture.getchannel(name).point(lambda v, name=name: 255 * (v > 190 if name == channel else v < 100))
             for name in "RGB"]
    return ImageChops.darker(ImageChops.darker(masks[0], masks[1]), masks[2]).getbbox()


def centre(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def width(box):
    return box[2] - box[0] if box else 0


class WindowTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        if not shutil.which("Xvfb"):
            raise unittest.SkipTest("it needs Xvfb")
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "900x600x24", "-nolisten", "tcp", "-noreset"],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.display = ":" + server.stdout.readline().strip()
        cls.environment = {**os.environ, "DISPLAY": cls.display, "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11"}

    def start(self, *command, title):
        with open("stdout", "w") as out, open("stderr", "w") as errors:
            self.program = subprocess.Popen(list(map(str, command)), env=self.environment, stdout=out, stderr=errors)
        self.addCleanup(self.program.wait)
        self.addCleanup(self.program.kill)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window)

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True, text=True,
                              stdout=subprocess.PIPE, timeout=PATIENCE_SECONDS).stdout

    def press(self, *keys):
        self.xdotool("key", *keys)

    def click(self, place, button=1):
        self.xdotool("mousemove", *place, "click", button)

    def drag(self, start, right, down, button=1):
        self.xdotool("mousemove", *start, "mousedown", button, "mousemove", start[0] + right // 2, start[1] + down // 2,
                     "mousemove", start[0] + right, start[1] + down, "mouseup", button)

    def screen(self):
        return ImageGrab.grab(xdisplay=self.display)

    def wait(self, what, condition):
        """Gives the first true result of the condition."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            self.assertIsNone(self.program.poll(), Path("stderr").read_text())
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.05)
        return result

    def see(self, what, condition):
        """Gives the first picture of the screen that meets the condition."""
        return self.wait(what, lambda: condition(picture := self.screen()) and picture)

    def drop(self, path):
        """Plays a file manager's part in the XDND protocol, version 5."""
        connection = display.Display(self.display)
        self.addCleanup(connection.close)
        atom = connection.intern_atom
        source = connection.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        target = connection.create_resource_object("window", int(self.window))
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for kind, data in (("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]),
                           ("XdndPosition", [0, 50 << 16 | 50, X.CurrentTime, atom("XdndActionCopy")]),
                           ("XdndDrop", [0, X.CurrentTime, 0, 0])):
            target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *data])))
        connection.flush()
        request = self.wait("the window to ask for the file", lambda: connection.pending_events() and (
            message := connection.next_event()).type == X.SelectionRequest and message)
        request.requestor.change_property(request.property, request.target, 8, f"{Path(path).resolve().as_uri()}\r\n".encode())
        request.requestor.send_event(event.SelectionNotify(time=request.time, requestor=request.requestor,
                                                           selection=request.selection, target=request.target,
                                                           property=request.property))
        connection.sync()
