//! The program in a window on an X server of its own, so that tests can run side by side.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::NamedTempFile;
use wavelist::image::Image;

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(60);

/// X11's numbers for the mouse buttons.
#[derive(Clone, Copy, Debug)]
pub enum Button {
    Left = 1,
    Middle,
    Right,
    WheelUp,
    WheelDown,
}

/// Tries until there is a value, or gives `None` at the deadline.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let value = attempt();
        if value.is_some() || start.elapsed() > DEADLINE {
            return value;
        }
        thread::sleep(Duration::from_millis(20));
    }
}

/// A child that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // SIGTERM, unlike `Child::kill`, lets Xvfb remove its socket.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            let _ = self.0.wait();
        }
    }
}

/// An X server.
pub struct Screen {
    _server: Process,
    pub display: String,
}

impl Screen {
    pub fn new(size: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset").split(' '));
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb should be installed; scripts/test does that"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        Self { display: format!(":{}", number.expect("Xvfb should start").unwrap()), _server: server }
    }
}

/// Fields drop in order, so the program goes before its server.
pub struct Desktop {
    program: Process,
    screen: Screen,
    window: String,
}

impl Desktop {
    /// Starts a program and gives its window the keyboard. The scale factor is 1 unless the command sets another.
    pub fn start(command: Command) -> Self {
        Self::start_on(Screen::new("1600x1200"), command)
    }

    pub fn start_on(screen: Screen, mut command: Command) -> Self {
        const SCALE: &str = "WINIT_X11_SCALE_FACTOR";

        if command.get_envs().all(|(name, _)| name != SCALE) {
            command.env(SCALE, "1");
        }
        let program = Process(command.env("DISPLAY", &screen.display).stdout(Stdio::null()).spawn().unwrap());
        let mut desktop = Self { program, screen, window: String::new() };
        desktop.window = poll(|| desktop.find_window()).expect("a window should open");
        // There is no window manager to do this.
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    fn find_window(&mut self) -> Option<String> {
        assert_eq!(self.program.0.try_wait().unwrap(), None, "the program ended without a window");
        let found = self.tool("xdotool").args(["search", "--onlyvisible", "--name", "."]).output().unwrap();
        String::from_utf8(found.stdout).unwrap().lines().next().map(String::from)
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.screen.display);
        command
    }

    fn xdotool(&self, script: &str) -> String {
        let output = self.tool("xdotool").args(script.split_whitespace()).output().unwrap();
        assert!(output.status.success(), "xdotool {script}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Turns to the program's window with this title, once it is on show.
    pub fn turn_to(&mut self, title: &str) {
        let search =
            || self.tool("xdotool").args(["search", "--onlyvisible", "--name", title]).output().unwrap().stdout;
        self.window = poll(|| String::from_utf8(search()).unwrap().lines().next().map(String::from)).expect(title);
    }

    pub fn display(&self) -> &str {
        &self.screen.display
    }

    pub fn geometry(&self) -> String {
        self.xdotool(&format!("getwindowgeometry {}", self.window))
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window)).trim_end().into()
    }

    /// Changes the title from outside the program.
    pub fn set_title(&self, title: &str) {
        self.xdotool(&format!("set_window --name {title} {}", self.window));
    }

    pub fn has_class(&self, class: &str) -> bool {
        let found = self.tool("xdotool").args(["search", "--class", &format!("^{class}$")]).output().unwrap();
        String::from_utf8(found.stdout).unwrap().lines().any(|window| window == self.window)
    }

    /// Presses keys in turn, by their X11 names: `"Left shift+n Return"`.
    pub fn key(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Switches the keyboard's layout. Keys are then best pressed by their numbers.
    pub fn set_layout(&self, name: &str) {
        // The server gives the keyboard that xdotool types on a layout of its own at its first key.
        self.key("Shift_L");
        assert!(self.tool("setxkbmap").arg(name).status().expect("scripts/test installs setxkbmap").success());
    }

    /// Keeps a key down during an action.
    pub fn holding(&self, key: &str, action: impl FnOnce()) {
        self.xdotool(&format!("keydown {key}"));
        action();
        self.xdotool(&format!("keyup {key}"));
    }

    /// Moves the pointer to a pixel of the window.
    pub fn point(&self, [x, y]: [i32; 2]) {
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.window));
    }

    pub fn click(&self, button: Button, at: [i32; 2]) {
        self.point(at);
        self.xdotool(&format!("click {}", button as u8));
    }

    pub fn double_click(&self, at: [i32; 2]) {
        self.point(at);
        self.xdotool("click --repeat 2 --delay 1 1");
    }

    pub fn drag(&self, button: Button, from: [i32; 2], by: [i32; 2]) {
        self.point(from);
        self.xdotool(&format!("mousedown {}", button as u8));
        self.point([from[0] + by[0], from[1] + by[1]]);
        self.xdotool(&format!("mouseup {}", button as u8));
    }

    /// Stops the program during an action, so that all its events arrive within one frame.
    pub fn while_stopped(&self, action: impl FnOnce()) {
        let signal = |name| Command::new("sh").args(["-c", &format!("kill -{name} {}", self.program.0.id())]).status();
        assert!(signal("STOP").unwrap().success());
        action();
        assert!(signal("CONT").unwrap().success());
    }

    pub fn resize(&self, [width, height]: [u32; 2]) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.window));
    }

    pub fn screenshot(&self) -> Image {
        let file = NamedTempFile::with_suffix(".ppm").unwrap();
        let mut import = self.tool("import");
        import.args(["-silent", "-depth", "8", "-window", &self.window]).arg(file.path());
        let output = import.output().expect("ImageMagick should be installed; scripts/test does that");
        assert!(output.status.success(), "import: {output:?}");
        Image::open(file.path()).unwrap()
    }

    /// The first screenshot that meets a condition. A failure keeps the last one to look at.
    #[track_caller]
    pub fn wait_for(&self, what: &str, mut holds: impl FnMut(&Image) -> bool) -> Image {
        let Some(picture) = poll(|| Some(self.screenshot()).filter(&mut holds)) else {
            let (file, path) =
                NamedTempFile::with_suffix_in(".png", env!("CARGO_TARGET_TMPDIR")).unwrap().keep().unwrap();
            self.screenshot().write_png(file).unwrap();
            panic!("the window never showed {what}; see {}", path.display());
        };
        picture
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        poll(|| self.program.0.try_wait().unwrap()).expect("the program should end").code()
    }

    /// The processor time that all of the program's threads have used, in clock ticks.
    pub fn cpu_ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.program.0.id())).unwrap();
        // proc(5): `utime` and `stime` are fields 14 and 15, and the name in brackets is field 2.
        let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
        fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }
}
