// Takes the pictures in docs/images. It is not part of the test run: see docs/internals/testing.md.

import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { calling, test } from "./support/app.js";
import { link } from "./support/lists.js";
import { fillWeek } from "./support/sample-week.js";
import { ROOT } from "./support/stage.js";

const WINDOW = { width: 1200, height: 780 };

/** Saves the window, or the part of it in `clip`, with 256 colours to keep the file small. */
async function save(app, language, name, clip) {
  const folder = join(ROOT, "docs/images", language === "en" ? "" : language);
  await mkdir(folder, { recursive: true });
  const path = join(folder, `${name}.png`);
  await app.page.mouse.move(0, 0);
  await app.page.evaluate(() => document.fonts.ready);
  await app.page.screenshot({ path, clip });
  await promisify(execFile)("convert", [path, "-strip", "+dither", "-colors", "256", path]);
}

/** The part of the window from the top of one element to the bottom of another, with a margin. */
async function around(first, { last = first, margin = 16 } = {}) {
  const [{ x, y, width }, end] = [await first.boundingBox(), await last.boundingBox()];
  const height = end.y + end.height - y + (last === first ? 0 : 16);
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

async function open(app, stage, language) {
  await app.setPreferences({ language, theme: "light" });
  const clock = language === "en" ? "twelve_hour" : "twenty_four_hour";
  await stage.call("set_day_settings", { day: { week_start: "monday", clock } });
  await app.open();
  await app.page.setViewportSize(WINDOW);
}

for (const language of ["en", "zh"]) {
  const say = ([en, zh]) => (language === "en" ? en : zh);

  test(
    `the first run, in ${language}`,
    async (app, stage) => {
      await open(app, stage, language);
      const card = app.page.locator(".welcome-card");
      const skip = say(["Skip this step", "跳过这一步"]);
      await app.find("button", say(["Download and continue", "下载并继续"]));
      await save(app, language, "welcome-model", await around(card));
      await app.click("button", skip);
      await app.find("button", say(["Choose a file…", "选择文件…"]));
      await save(app, language, "welcome-tasks", await around(card));
      await app.click("button", skip);
      await app.find("button", say(["Subscribe…", "订阅…"]));
      await save(app, language, "welcome-calendar", await around(card));
    },
    { firstRun: true },
  );

  test(`a first task, typed and by chat, in ${language}`, async (app, stage) => {
    await app.setPreferences({ start_at_login_offered: false });
    await open(app, stage, language);
    const field = app.page.getByLabel(say(["New task", "新任务"]), { exact: true });
    await field.fill(
      say(["Call the dentist tomorrow 9am #Health", "明天上午9点给牙医打电话 #健康"]),
    );
    await app.find("button", /tomorrow 9am|明天上午9点”/);
    await save(
      app,
      language,
      "quick-add",
      await around(app.page.getByRole("main"), { last: app.page.locator(".list-top"), margin: 0 }),
    );

    await field.press("Enter");
    const decline = app.get("button", say(["Not now", "暂不开启"]));
    await save(
      app,
      language,
      "start-at-login",
      await around(app.page.locator(".toast").filter({ has: decline }), { margin: 6 }),
    );
    await decline.click();

    const task = { title: say(["Pay the rent", "交房租"]), due: "friday 9am" };
    await stage.script(calling("add_task", task));
    const asked = say(["Remind me to pay the rent on Friday at 9am", "提醒我周五上午9点交房租"]);
    await chat(app, stage, asked, say(["I’ve added the task.", "已添加这项任务。"]));
    const receipt = app.get("region", say(["Receipt", "更改记录"]));
    const pane = app.get("complementary", say(["Assistant", "助手"]));
    await save(app, language, "receipt", await around(pane, { last: receipt, margin: 0 }));
  });

  test(`a week in use, in ${language}`, async (app, stage) => {
    await fillWeek(stage, say);
    await open(app, stage, language);
    await link(app, say(["Today", "今天"])).click();
    await app.see(say(["Design review", "设计评审"]));
    await app.see(say(["Reschedule all", "全部改期"]));
    const lastRow = app.page.locator(".task").last();
    await save(
      app,
      language,
      "today",
      await around(app.page.getByRole("main"), { last: lastRow, margin: 0 }),
    );

    const first = say([
      "Start with [Send the signed lease](task:2). It’s high priority and was due yesterday. You’re free until the design review at 10.",
      "建议先[寄出签好的租房合同](task:2)，它是高优先级，昨天就到期了。10 点的设计评审之前你都有空。",
    ]);
    await chat(app, stage, say(["What should I do first?", "哪件事最急？"]), first);
    const project = say(["Japan trip", "云南旅行"]);
    const today = { title: say(["Book the flights", "订机票"]), due: "today", priority: "high" };
    const friday = { title: say(["Ask for time off", "提交请假申请"]), due: "friday" };
    await stage.script(...[today, friday].map((task) => calling("add_task", { ...task, project })));
    const asked = say([
      "I must book the flights to Japan today, it’s urgent. And ask for time off by Friday.",
      "今天得把去云南的机票订了，很急。周五还要提交请假申请。",
    ]);
    await chat(app, stage, asked, say([`Both are in ${project}.`, `两项都已加到“${project}”。`]));
    await app.find("checkbox", new RegExp(today.title));
    await save(app, language, "window");

    await app.click("button", say(["Hide the assistant", "隐藏助手"]));
    await link(app, say(["Week", "周历"])).click();
    await app.see(say(["Quarterly planning", "季度规划会"]));
    await app.see(say(["Find a birthday present", "挑一份生日礼物"]));
    await save(app, language, "week");
  });

  /** Sends a message, and waits for the whole of the scripted answer. */
  async function chat(app, stage, message, answer) {
    await stage.script(answer);
    await app.submit(say(["Message", "消息"]), message);
    await app.see(answer.slice(-10));
    await app.findNone("button", say(["Stop", "停止"]));
  }
}
