import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  phone: ["Phone reminders", "手机提醒"],
  hint: [
    "With ntfy, reminders up to three days ahead arrive even while this computer is asleep. The other services work only while Factotum is running.",
    "使用 ntfy 时，即使电脑休眠，未来三天内的提醒也能送达。其他服务只在 Factotum 运行时可用。",
  ],
  off: ["Nothing is sent to your phone", "不会向手机发送任何内容"],
  offHint: [
    "Get your reminders on your phone too. You don’t need to turn on sync.",
    "在手机上也能收到提醒，且无需开启同步。",
  ],
  setUp: ["Set up…", "设置…"],
  service: ["Service", "服务"],
  schedules: [
    "Reminders up to three days ahead arrive even while this computer is asleep.",
    "即使电脑休眠，未来三天内的提醒也能送达。",
  ],
  needsApp: ["Reminders arrive only while Factotum is running.", "只有 Factotum 运行时才能送达。"],
  address: ["Address", "地址"],
  token: ["Access token", "访问令牌"],
  secret: ["Signing secret", "签名密钥"],
  optional: ["Optional", "选填"],
  allowPlain: ["Send without encryption", "不加密发送"],
  reminders: ["Send reminders", "发送提醒"],
  routines: ["Send the results of routines", "发送例行事务的结果"],
  words: ["Include titles and text", "包含标题和内容"],
  wordsHint: [
    "When this is off, messages say only that you have a reminder or a result.",
    "关闭后，消息只会说明有一条提醒或结果。",
  ],
  code: ["QR code of the address", "地址的二维码"],
  codeFor: ["What the code opens", "二维码打开的内容"],
  link: ["Link", "链接"],
  androidApp: ["Android app", "安卓应用"],
  scan: [
    "Scan this code now. The address is stored in the system keychain and won’t be shown again.",
    "请现在扫码。地址将保存在钥匙串中，之后不再显示。",
  ],
  replaces: ["This replaces your current address.", "这将替换你目前使用的地址。"],
  leaves: ["What will be sent", "将发送的内容"],
  goesTo: (host: string) => [
    `Messages like this go to ${host}.`,
    `类似下面的消息会发送到 ${host}。`,
  ],
  goesNowhere: ["With these options, nothing is sent.", "按当前选项，不会发送任何内容。"],
  ahead: (count: number) => [
    `${plural(count, "upcoming reminder")} will be sent to the service now, and delivered to your phone on time.`,
    `${number(count)} 条即将到来的提醒会立即提交给该服务，到时间后再推送到手机。`,
  ],
  request: ["The exact request", "完整的请求"],
  test: ["Send a test", "发送测试消息"],
  tested: ["Test message sent. Check your phone.", "测试消息已发送，请查看手机。"],
  turnOn: ["Turn on", "开启"],
  held: (count: number) => [
    `${plural(count, "reminder")} scheduled, to arrive even while this computer is asleep.`,
    `已预约 ${number(count)} 条提醒，电脑休眠时也会送达。`,
  ],
  unsaved: [
    "The address couldn’t be saved in the keychain, so you’ll need to set it up again after you quit Factotum.",
    "地址未能存入钥匙串，退出 Factotum 后需要重新设置。",
  ],
  change: ["Change…", "更改…"],
  turnOff: ["Turn off", "关闭"],
  turnOffTitle: ["Turn off phone reminders?", "要关闭手机提醒吗？"],
  turnOffBody: [
    "Nothing more will be sent to your phone, and the address will be deleted. Reminders on this computer aren’t affected.",
    "之后不再发送任何消息，地址也会被清除。这台电脑上的提醒不受影响。",
  ],
  turnedOff: ["Phone reminders are off", "手机提醒已关闭"],
  stillComing: (count: number) => [
    `${plural(count, "reminder")} couldn’t be cancelled and will still arrive.`,
    `有 ${number(count)} 条提醒未能撤回，仍会送达。`,
  ],
  unreached: ["Can’t reach your phone", "无法发送到手机"],
});
