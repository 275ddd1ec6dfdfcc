// Generated from the Rust types. To refresh: UPDATE_BINDINGS=1 cargo test --workspace --test core bindings

export type Commands = {
  accept_candidate: { args: { turn: TurnId, text: string }, reply: OwnCase },
  accept_plan: { args: { plan: DayPlan }, reply: Receipt },
  activity: { args: { filter: ActivityFilter }, reply: Array<Activity> },
  add_calendar: { args: { source: CalendarSource, name: string | null }, reply: Calendar },
  add_from_gallery: { args: { choice: GalleryChoice }, reply: string },
  add_holidays: { args: { path: string }, reply: Array<HolidayYear> },
  add_memory: { args: { text: string }, reply: Memory },
  add_task: { args: { fields: TaskFields }, reply: Written<Task> },
  agenda: { args: { from: When, to: When }, reply: Agenda },
  agents: { args: Record<symbol, never>, reply: Array<DefinitionRow> },
  amend_task: { args: { id: TaskId, edit: TaskEdit, earlier: BatchId | null }, reply: Receipt },
  answer: { args: { question: number, answer: Answer }, reply: null },
  approve_and_pin_memory: { args: { id: MemoryId, text: string | null }, reply: Memory },
  approve_memory: { args: { id: MemoryId, text: string | null, replace: boolean }, reply: Memory },
  attached_image: { args: { turn: TurnId, index: number }, reply: string },
  back_up: { args: Record<symbol, never>, reply: Backup },
  backups: { args: Record<symbol, never>, reply: Backups },
  bad_turns: { args: { chat: ChatId }, reply: Array<TurnId> },
  begin_trial: { args: { id: string, text: string, share: Share }, reply: Trial },
  built_in_models: { args: Record<symbol, never>, reply: Array<BuiltInModel> },
  calendars: { args: Record<symbol, never>, reply: Array<Calendar> },
  cancel_search_model_download: { args: Record<symbol, never>, reply: null },
  case_candidates: { args: Record<symbol, never>, reply: Array<CaseCandidate> },
  chat_files: { args: { chat: ChatId }, reply: ChatFiles },
  chats: { args: Record<symbol, never>, reply: Array<Chat> },
  check_hooks: { args: { text: string }, reply: Array<HookProblem> },
  check_upload: { args: { file: Upload }, reply: Array<Failure> },
  choose_sync: { args: { choices: SyncChoices }, reply: null },
  clear_activity: { args: Record<symbol, never>, reply: null },
  client_document: { args: { client: OAuthClient }, reply: string },
  client_receipts: { args: { before: BatchId | null }, reply: Array<ClientReceipt> },
  client_setup: { args: { read_only: boolean }, reply: ClientSetup },
  compare_evaluations: { args: { before: EvaluationId, after: EvaluationId }, reply: EvaluationComparison },
  compare_trial: { args: { trial: TrialId }, reply: null },
  completions: { args: Record<symbol, never>, reply: Array<Completion> },
  connect_phone: { args: { address: PhoneAddress, options: PhoneOptions }, reply: number },
  connect_sync: { args: { login: SyncLogin }, reply: null },
  context_settings: { args: Record<symbol, never>, reply: ContextSettings },
  create_skill: { args: { skill: NewSkill }, reply: SkillRow },
  decline_memory: { args: { id: MemoryId }, reply: null },
  decline_search_model: { args: Record<symbol, never>, reply: null },
  delete_agent: { args: { id: string }, reply: null },
  delete_backup: { args: { name: string }, reply: null },
  delete_case: { args: { id: CaseId }, reply: null },
  delete_chat: { args: { chat: ChatId }, reply: null },
  delete_evaluation: { args: { id: EvaluationId }, reply: null },
  delete_filter: { args: { id: FilterId }, reply: Receipt },
  delete_leftover: { args: { path: string }, reply: null },
  delete_report: { args: { id: ReportId }, reply: Receipt },
  delete_routine: { args: { id: RoutineId }, reply: null },
  delete_set_aside: { args: { id: SetAsideId }, reply: null },
  delete_skill: { args: { id: string }, reply: null },
  delete_tasks: { args: { ids: Array<TaskId> }, reply: Receipt },
  delete_workflow: { args: { id: string }, reply: null },
  disconnect_phone: { args: Record<symbol, never>, reply: number },
  disconnect_sync: { args: Record<symbol, never>, reply: null },
  dismiss_candidate: { args: { turn: TurnId }, reply: null },
  dismiss_skill: { args: { chat: ChatId }, reply: null },
  doctor: { args: Record<symbol, never>, reply: Array<DoctorFinding> },
  download_built_in_model: { args: { name: string }, reply: null },
  download_search_model: { args: Record<symbol, never>, reply: null },
  draft: { args: { chat: ChatId | null }, reply: string },
  draft_files: { args: { chat: ChatId | null }, reply: Array<Upload> },
  draft_phrases: { args: { name: string, description: string }, reply: Array<string> },
  edit_calendar: { args: { id: CalendarId, edit: CalendarEdit }, reply: Calendar },
  edit_memory: { args: { id: MemoryId, text: string }, reply: Memory },
  edit_project: { args: { name: string, edit: ProjectEdit }, reply: Receipt },
  edit_tasks: { args: { ids: Array<TaskId>, edit: TaskEdit, place: Place | null }, reply: Receipt },
  enable_routine: { args: { id: RoutineId, enabled: boolean }, reply: null },
  enable_skill: { args: { id: string, enabled: boolean }, reply: null },
  estimate_evaluation: { args: { request: EvaluationRequest }, reply: EvaluationEstimate },
  evaluation: { args: { id: EvaluationId }, reply: EvaluationReport },
  evaluations: { args: Record<symbol, never>, reply: Array<EvaluationRun> },
  expect_message: { args: { model: ModelChoice | null }, reply: null },
  export_everything: { args: { path: string }, reply: Exported },
  export_memories: { args: { path: string }, reply: number },
  export_report: { args: { title: string, report: Report | null, summary: string | null, path: string }, reply: null },
  export_tasks: { args: { format: Format, path: string }, reply: ExportOutcome },
  finish_erasing: { args: Record<symbol, never>, reply: null },
  folders: { args: Record<symbol, never>, reply: Array<Grant> },
  follow_holidays: { args: { in_china: boolean | null }, reply: null },
  forget_all_memories: { args: { keep_conversation: boolean, ticked: Ticked | null }, reply: ForgetReceipt },
  forget_memory: { args: { id: MemoryId, keep_conversation: boolean, ticked: Ticked | null }, reply: ForgetReceipt },
  fresh_phone_topic: { args: Record<symbol, never>, reply: string },
  give_chat: { args: { chat: ChatId, agent: string | null }, reply: null },
  grant_folder: { args: { grant: Grant }, reply: Grant },
  has_reminders: { args: Record<symbol, never>, reply: boolean },
  holder: { args: { chat: ChatId }, reply: string | null },
  holidays: { args: Record<symbol, never>, reply: HolidaySettings },
  hooks: { args: Record<symbol, never>, reply: HookFile },
  import_everything: { args: { path: string, trusted: boolean }, reply: Imported },
  import_servers: { args: { source: ServerSource, keys: Array<string> }, reply: Array<ImportedServer> },
  import_skills: { args: { path: string }, reply: SkillImport },
  import_tasks: { args: { request: ImportRequest }, reply: ImportOutcome },
  inspect: { args: { turn: TurnId }, reply: Inspection },
  install_bundle: { args: { choice: BundleChoice }, reply: ImportedServer },
  keep_calendar_source: { args: { id: CalendarId }, reply: null },
  keep_memory: { args: { id: MemoryId }, reply: null },
  list_models: { args: { draft: ProviderDraft }, reply: Array<string> },
  list_skills: { args: Record<symbol, never>, reply: Array<SkillRow> },
  list_tasks: { args: { query: TaskQuery }, reply: TaskPage },
  loaded_skill: { args: { chat: ChatId }, reply: string | null },
  local_models: { args: Record<symbol, never>, reply: LocalModels | null },
  mark_bad: { args: { turn: TurnId, bad: boolean }, reply: null },
  memories: { args: { search: string | null }, reply: Array<Memory> },
  memory_proposals: { args: Record<symbol, never>, reply: Array<Memory> },
  memory_settings: { args: Record<symbol, never>, reply: MemorySettings },
  month_marks: { args: { from: When }, reply: DayMarks },
  month_of_use: { args: { day: When }, reply: MonthOfUse },
  move_tasks: { args: { ids: Array<TaskId>, to: MoveTarget, place: Place | null }, reply: Receipt },
  note_folders: { args: Record<symbol, never>, reply: Array<NoteFolder> },
  overview: { args: Record<symbol, never>, reply: Overview },
  own_cases: { args: Record<symbol, never>, reply: Array<OwnCase> },
  pause_model_download: { args: Record<symbol, never>, reply: null },
  phone_services: { args: Record<symbol, never>, reply: Array<PhoneService> },
  phone_status: { args: Record<symbol, never>, reply: PhoneStatus },
  pin_memory: { args: { id: MemoryId, pinned: boolean }, reply: Memory },
  plan: { args: { chat: ChatId }, reply: Plan },
  plan_day: { args: { day: When }, reply: DayPlan },
  present_project_name: { args: { name: string }, reply: string | null },
  preview_backup: { args: { name: string | null }, reply: BackupPreview },
  preview_bundle: { args: { path: string }, reply: BundlePreview },
  preview_everything: { args: { path: string }, reply: Contents },
  preview_forget_all_memories: { args: { keep_conversation: boolean, ticked: Ticked | null }, reply: ForgetReceipt },
  preview_forget_memory: { args: { id: MemoryId, keep_conversation: boolean, ticked: Ticked | null }, reply: ForgetReceipt },
  preview_phone: { args: { address: PhoneAddress, options: PhoneOptions }, reply: PhonePreview },
  preview_quick_add: { args: { line: QuickAddLine }, reply: QuickAddPreview },
  preview_servers: { args: { source: ServerSource }, reply: Array<ServerPreview> },
  prices: { args: { day: When }, reply: PriceSheet },
  promote_trial: { args: { trial: TrialId }, reply: SkillRow },
  provider_choices: { args: Record<symbol, never>, reply: Providers },
  providers: { args: Record<symbol, never>, reply: Providers },
  pull_local_model: { args: { model: string }, reply: null },
  questions: { args: Record<symbol, never>, reply: Array<Question> },
  quick_add: { args: { lines: Array<QuickAddLine> }, reply: Written<Array<Task>> },
  read_agent: { args: { id: string }, reply: string },
  read_date: { args: { text: string }, reply: DateReading },
  read_length: { args: { text: string }, reply: number },
  read_schedule: { args: { words: string }, reply: Timing },
  read_skill: { args: { id: string }, reply: SkillFile },
  read_time: { args: { text: string, twelve_hours: boolean }, reply: string },
  read_upload: { args: { path: string }, reply: Upload },
  read_workflow: { args: { id: string }, reply: string },
  redo: { args: { batch: BatchId | null }, reply: Reversal },
  refresh_calendar: { args: { id: CalendarId }, reply: Calendar },
  remove_built_in_model: { args: { name: string }, reply: null },
  remove_calendar: { args: { id: CalendarId }, reply: Calendar },
  remove_holidays: { args: { year: number }, reply: null },
  remove_provider: { args: { id: string }, reply: null },
  remove_search_model: { args: Record<symbol, never>, reply: null },
  remove_server: { args: { server: string }, reply: null },
  rename_chat: { args: { chat: ChatId, title: string }, reply: null },
  replace_calendar_source: { args: { id: CalendarId, source: CalendarSource }, reply: Calendar },
  report: { args: { days: Days }, reply: Report },
  resend: { args: { turn: TurnId, text: string, focus: Focus, undo_changes: boolean }, reply: Turn },
  resolve_conflicts: { args: { ids: Array<ConflictId>, side: Side }, reply: Receipt },
  restart_server: { args: { server: string }, reply: null },
  restore_backup: { args: { name: string | null }, reply: Restored },
  restore_memory: { args: { id: MemoryId }, reply: Memory },
  retry: { args: { turn: TurnId, focus: Focus }, reply: Turn },
  revoke_folder: { args: { path: string }, reply: null },
  roll_back_trial: { args: { trial: TrialId }, reply: null },
  route: { args: { query: string }, reply: Route },
  routines: { args: Record<symbol, never>, reply: Array<Routine> },
  run_routine: { args: { id: RoutineId }, reply: Turn },
  save_agent: { args: { id: string | null, text: string, previous: string | null }, reply: DefinitionRow },
  save_case: { args: { id: CaseId | null, text: string }, reply: OwnCase },
  save_copy: { args: { path: string, to: string }, reply: null },
  save_draft: { args: { chat: ChatId | null, text: string }, reply: null },
  save_draft_files: { args: { chat: ChatId | null, files: Array<Upload> }, reply: null },
  save_edit: { args: { turn: TurnId, text: string | null }, reply: null },
  save_filter: { args: { id: FilterId | null, name: string, criteria: Criteria }, reply: Written<SavedFilter> },
  save_hooks: { args: { text: string, previous: string }, reply: null },
  save_provider: { args: { draft: ProviderDraft }, reply: string },
  save_report: { args: { title: string, report: Report, summary: string | null }, reply: Written<SavedReport> },
  save_routine: { args: { id: RoutineId | null, draft: RoutineDraft }, reply: Routine },
  save_server: { args: { draft: ServerDraft }, reply: string },
  save_skill: { args: { id: string, text: string, previous: string | null }, reply: SkillRow },
  save_whole_result: { args: { chat: ChatId, handle: MessageId, path: string }, reply: null },
  save_workflow: { args: { id: string | null, text: string, previous: string | null }, reply: DefinitionRow },
  saved_reports: { args: Record<symbol, never>, reply: Array<SavedReport> },
  schedule_task: { args: { id: TaskId, at: When | null, minutes: number | null, earlier: BatchId | null }, reply: Receipt },
  search_chats: { args: { query: string }, reply: Array<Passage> },
  search_model: { args: Record<symbol, never>, reply: SearchModel },
  send: { args: { chat: ChatId | null, text: string, focus: Focus, model: ModelChoice | null }, reply: Turn },
  send_files: { args: { chat: ChatId | null, text: string, files: Array<Upload>, focus: Focus, model: ModelChoice | null }, reply: Turn },
  server_files: { args: Record<symbol, never>, reply: Array<ServerFile> },
  server_gallery: { args: Record<symbol, never>, reply: Array<GalleryOffer> },
  servers: { args: Record<symbol, never>, reply: Array<ServerView> },
  set_aside_versions: { args: Record<symbol, never>, reply: Array<SetAside> },
  set_chat_model: { args: { chat: ChatId, model: ModelChoice | null }, reply: null },
  set_context_settings: { args: { settings: ContextSettings }, reply: null },
  set_day_settings: { args: { day: DaySettings }, reply: null },
  set_default_model: { args: { model: ModelChoice }, reply: null },
  set_memory_settings: { args: { settings: MemorySettings }, reply: null },
  set_permission: { args: { tools: Array<string>, permission: Permission }, reply: null },
  set_phone_options: { args: { options: PhoneOptions }, reply: null },
  set_preferences: { args: { preferences: Preferences }, reply: null },
  set_search_model_source: { args: { source: string | null }, reply: null },
  set_server_enabled: { args: { server: string, enabled: boolean }, reply: null },
  set_server_timeout: { args: { server: string, seconds: number }, reply: null },
  set_skill_folder: { args: { path: string, on: boolean }, reply: null },
  set_skill_phrases: { args: { id: string, phrases: Array<string> }, reply: null },
  set_spending: { args: { spending: Spending }, reply: null },
  set_tool_phrases: { args: { tool: string, phrases: Array<string> }, reply: null },
  set_trial_share: { args: { trial: TrialId, share: Share }, reply: null },
  settings: { args: Record<symbol, never>, reply: Settings },
  sign_in_to_server: { args: { server: string }, reply: string },
  sign_out_of_server: { args: { server: string }, reply: null },
  skill_folders: { args: Record<symbol, never>, reply: Array<SkillFolder> },
  snooze: { args: { id: TaskId, minutes: number }, reply: null },
  spending: { args: Record<symbol, never>, reply: Spending },
  start_evaluation: { args: { request: EvaluationRequest }, reply: EvaluationRun },
  start_private_chat: { args: { model: ModelChoice | null }, reply: Chat },
  statistics: { args: Record<symbol, never>, reply: Statistics },
  stop: { args: { chat: ChatId }, reply: null },
  stop_evaluation: { args: Record<symbol, never>, reply: null },
  suggested_routines: { args: Record<symbol, never>, reply: Array<RoutineDraft> },
  summarise_report: { args: { report: Report }, reply: string },
  sync_conflicts: { args: Record<symbol, never>, reply: Array<SyncConflict> },
  sync_if_stale: { args: Record<symbol, never>, reply: boolean },
  sync_now: { args: { answer: SyncAnswer | null }, reply: SyncCounts },
  sync_offer: { args: Record<symbol, never>, reply: SyncOffer },
  sync_receipts: { args: { before: BatchId | null }, reply: Array<SyncReceipt> },
  sync_services: { args: Record<symbol, never>, reply: Array<SyncService> },
  sync_status: { args: Record<symbol, never>, reply: SyncStatus },
  task: { args: { id: TaskId }, reply: TaskRow },
  task_ids: { args: { query: TaskQuery }, reply: Array<TaskId> },
  test_from_gallery: { args: { choice: GalleryChoice }, reply: ServerTest },
  test_phone: { args: { address: PhoneAddress | null }, reply: null },
  test_provider: { args: { draft: ProviderDraft }, reply: null },
  test_server: { args: { draft: ServerDraft }, reply: ServerTest },
  tools: { args: Record<symbol, never>, reply: Array<ToolEntry> },
  trial_figures: { args: { trial: TrialId }, reply: TrialFigures },
  trials: { args: Record<symbol, never>, reply: Array<Trial> },
  turn: { args: { id: TurnId }, reply: Turn },
  turn_memories: { args: { turn: TurnId }, reply: TurnMemories },
  turns: { args: { chat: ChatId }, reply: Array<Turn> },
  undo: { args: { batch: BatchId | null }, reply: Reversal },
  unknown_table: { args: { request: ImportRequest }, reply: UnknownTable },
  use_model_file: { args: { file: string }, reply: null },
  whole_result: { args: { chat: ChatId, handle: MessageId }, reply: string },
  workflow_runs: { args: { turn: TurnId }, reply: Array<WorkflowRun> },
  workflows: { args: Record<symbol, never>, reply: Array<DefinitionRow> },
};

/** The replies that each kind of change makes out of date. */
export const READERS: Record<Exclude<Topic, "all">, (keyof Commands)[]> = {
  "activity": ["trial_figures","activity","statistics"],
  "agents": ["agents","holder"],
  "backups": ["backups"],
  "calendars": ["agenda","plan_day","calendars"],
  "chats": ["case_candidates","trial_figures","holder","chats","turns","turn","plan","questions","whole_result","search_chats","routines","loaded_skill","statistics"],
  "evaluation": ["estimate_evaluation","evaluations","evaluation","compare_evaluations","bad_turns","case_candidates","own_cases"],
  "folders": ["folders","note_folders"],
  "hooks": ["hooks"],
  "memories": ["memories","memory_proposals","turn_memories","memory_settings"],
  "phone": ["phone_status"],
  "routines": ["routines","suggested_routines"],
  "servers": ["servers"],
  "settings": ["estimate_evaluation","agenda","plan_day","built_in_models","search_model","holidays","month_marks","inspect","month_of_use","spending","context_settings","provider_choices","providers","prices","routines","suggested_routines","route","settings","tools"],
  "skills": ["trials","set_aside_versions","routines","route","list_skills","skill_folders"],
  "sync": ["sync_status","sync_conflicts"],
  "tasks": ["case_candidates","trial_figures","agenda","plan_day","turns","client_receipts","report","saved_reports","routines","sync_status","sync_conflicts","sync_receipts","overview","list_tasks","task","has_reminders"],
  "usage": ["inspect","month_of_use","prices"],
  "workflows": ["routines","workflows","workflow_runs"],
};

/** What people call each built-in tool. */
export const TOOL_TITLES = new Map<string, Text>([
  ["add_routine",{"en":"Set up a routine","zh":"创建例行事务"}],
  ["add_task",{"en":"Add a task","zh":"添加任务"}],
  ["delegate",{"en":"Give an agent a job","zh":"把工作交给智能体"}],
  ["delete_report",{"en":"Delete a report","zh":"删除报告"}],
  ["edit_file",{"en":"Edit a file","zh":"修改文件"}],
  ["edit_project",{"en":"Change a project","zh":"修改项目"}],
  ["edit_routine",{"en":"Change a routine","zh":"修改例行事务"}],
  ["export_tasks",{"en":"Export tasks","zh":"导出任务"}],
  ["fetch_url",{"en":"Read a web page","zh":"读取网页"}],
  ["find_tools",{"en":"Look for tools","zh":"查找工具"}],
  ["forget",{"en":"Ask to forget a memory","zh":"请求删除记忆"}],
  ["get_agenda",{"en":"Look at the calendar","zh":"查看日程"}],
  ["get_task_report",{"en":"Make a report","zh":"生成报告"}],
  ["handoff",{"en":"Pass the conversation on","zh":"转交对话"}],
  ["import_tasks",{"en":"Import tasks","zh":"导入任务"}],
  ["list_files",{"en":"List files","zh":"列出文件"}],
  ["list_routines",{"en":"List routines","zh":"列出例行事务"}],
  ["list_tasks",{"en":"Find tasks","zh":"查找任务"}],
  ["plan_day",{"en":"Plan the day","zh":"安排一天"}],
  ["read_file",{"en":"Read a file","zh":"读取文件"}],
  ["read_note",{"en":"Read a note","zh":"阅读笔记"}],
  ["read_reports",{"en":"Read saved reports","zh":"查看已保存的报告"}],
  ["read_result",{"en":"Read a long result","zh":"读取较长的结果"}],
  ["remember",{"en":"Suggest a memory","zh":"建议保存记忆"}],
  ["run_script",{"en":"Run a script","zh":"运行脚本"}],
  ["run_shell",{"en":"Run a command","zh":"运行命令"}],
  ["save_report",{"en":"Save a report","zh":"保存报告"}],
  ["search_chats",{"en":"Search past chats","zh":"搜索历史对话"}],
  ["search_files",{"en":"Search in files","zh":"在文件中搜索"}],
  ["search_manual",{"en":"Look in the manual","zh":"查阅使用手册"}],
  ["search_memories",{"en":"Search memories","zh":"搜索记忆"}],
  ["search_notes",{"en":"Search notes","zh":"搜索笔记"}],
  ["undo",{"en":"Undo","zh":"撤销"}],
  ["update_plan",{"en":"Keep a plan","zh":"记录计划"}],
  ["update_task",{"en":"Change tasks","zh":"修改任务"}],
  ["use_skill",{"en":"Use a skill","zh":"使用技能"}],
  ["write_file",{"en":"Write a file","zh":"写入文件"}],
]);

export type Account = { purpose: Purpose, model: string, 
/**
 * The tokens that the request and its reply had to fit in.
 */
window: number, tokens: Shares, chosen: Array<Chosen>, 
/**
 * The placeholders that stood for private values, such as `[SECRET_1]`.
 */
masked: Array<string>, 
/**
 * Whether older turns were sent as a summary.
 */
summarised: boolean, 
/**
 * Messages of which only a part or a handle was sent.
 */
offloaded: Array<MessageId>, };

export type AccountState = "off" | "choosing" | "on";

export type AccountView = { address: string, user: string, holds: Holds, 
/**
 * If it is not, it is known only until Factotum quits.
 */
password_saved: boolean, 
/**
 * The projects that are synced. The empty name stands for the Inbox.
 */
projects: Array<string>, 
/**
 * How many of its calendars are shown.
 */
calendars: number, publishes_blocks: boolean, };

export type Action = "added" | "edited" | "completed" | "reopened" | "deleted" | "settled";

export type Activity = { id: ActivityId, at: string, 
/**
 * Absent while the call runs, and if it was interrupted.
 */
line: Text | null, 
/**
 * The code of the error that it ended with.
 */
error: string | null, milliseconds: number | null, chat: ChatId | null, actor: Actor, tool: string, 
/**
 * The server that the tool belongs to.
 */
source: string | null, arguments: JsonValue, decision: Decision, };

export type ActivityFilter = { 
/**
 * Words that must all be in an entry: in its line, names, arguments or `labels`.
 */
text?: string, 
/**
 * The words that the window shows for each tool, decision and kind of actor, and for `unfinished`.
 */
labels?: { [key in string]: string }, decision?: Decision, 
/**
 * A call that was denied or blocked has not failed.
 */
failed?: boolean, 
/**
 * For the next page of a hundred: the last id of this one.
 */
before?: ActivityId, };

export type ActivityId = string;

/**
 * Who started a turn or made a change.
 */
export type Actor = { "kind": "window" } | { "kind": "command_line" } | { "kind": "assistant" } | { "kind": "script" } | { "kind": "hook" } | { "kind": "agent", name: string, } | { "kind": "workflow", name: string, } | { "kind": "routine", name: string, } | { "kind": "sync" } | { "kind": "client", name: string, };

export type Agenda = { 
/**
 * In order of their starts, with what takes a whole day first.
 */
entries: Array<AgendaEntry>, working_hours: Array<Hours>, marks: DayMarks, };

export type AgendaEntry = { "kind": "event" } & CalendarEvent | { "kind": "task" } & TaskTime;

export type Answer = { "kind": "once" } | { "kind": "always" } | { "kind": "deny" } | { "kind": "submit", values: JsonValue, } | { "kind": "pick", choice: number, };

/**
 * An [`Attachment`], as the person sees it.
 */
export type Attached = { label: string, 
/**
 * Absent for a server's resource, and in a private chat.
 */
file: FileLink | null, image: boolean, };

export type Backup = { name: string, kind: BackupKind, made: string, bytes: number, 
/**
 * False if it is damaged, or may still hold something that was forgotten.
 */
restorable: boolean, 
/**
 * Whether the files that an import replaced are kept with it.
 */
with_files: boolean, };

export type BackupKind = "automatic" | "manual" | "before_restore" | "before_import" | "before_upgrade" | "damaged";

export type BackupPreview = { backup: Backup, tasks: Difference, chats: Difference, memories: Difference, };

export type Backups = { 
/**
 * The last made first, whatever the clock said, and then those from before upgrades.
 */
list: Array<Backup>, 
/**
 * Why the last automatic one could not be made.
 */
failure: Failure | null, 
/**
 * While something that was forgotten or deleted is being erased from them.
 */
cleaning: Cleaning | null, 
/**
 * Why that could not be finished.
 */
cleaning_failure: Failure | null, };

export type BatchId = string;

export type BuiltInModel = { name: string, state: BuiltInState, 
/**
 * Absent for a file of the user's own.
 */
download: ModelDownload | null, 
/**
 * The bytes that it takes on the disk once it is ready.
 */
size: number, 
/**
 * Where it is, or will be.
 */
file: string, 
/**
 * How far the download or the conversion has got, in bytes. The total is 0 in other states.
 */
completed: number, total: number, 
/**
 * Why the last try to get it ready failed, or why its file cannot be found.
 */
problem: Failure | null, };

export type BuiltInState = "absent" | "paused" | "waiting" | "downloading" | "preparing" | "warming_up" | "ready";

export type BundleChoice = { path: string, key: string, 
/**
 * By each option's key. One that is left out has the values that were shown.
 */
values: { [key in string]: Array<string> }, };

export type BundleOption = { key: string, kind: BundleOptionKind, title: string, description: string, required: boolean, multiple: boolean, sensitive: boolean, min: number | null, max: number | null, 
/**
 * What it has unless the user says otherwise: the installed server's values, or the default.
 */
values: Array<string>, 
/**
 * How many secrets the installed server has for it, which stay unless others are entered.
 */
kept: number, };

export type BundleOptionKind = "string" | "number" | "boolean" | "directory" | "file";

/**
 * Nothing has been unpacked or run.
 */
export type BundlePreview = { 
/**
 * Chooses it for the installation, for as long as the file stays the same.
 */
key: string, 
/**
 * The server's.
 */
name: string, title: string, description: string, bundle: InstalledBundle, 
/**
 * The installed version that it would take the place of.
 */
replaces: string | null, 
/**
 * Each option is in it as the variable that will hold its value.
 */
endpoint: ServerEndpoint, variables: Array<VariableView>, options: Array<BundleOption>, 
/**
 * Why it cannot run on this computer.
 */
problem: Failure | null, };

export type Calendar = { id: CalendarId, name: string, 
/**
 * Its place in the window's palette.
 */
colour: number, shown: boolean, kind: CalendarKind, 
/**
 * A file's path, or the host of a feed.
 */
source: string, 
/**
 * Whether a feed's address was saved, or a file may be read.
 */
connected: boolean, 
/**
 * One that repeats counts once.
 */
events: number, 
/**
 * How many events could not be read.
 */
skipped: number, 
/**
 * The first of those, and of what else the user should know.
 */
problems: Array<Problem>, 
/**
 * When its events were last known to be up to date.
 */
refreshed: string | null, 
/**
 * Why the last refresh failed, or why there can be none.
 */
error: Failure | null, };

export type CalendarEdit = { name?: string, colour?: number, shown?: boolean, };

/**
 * One occurrence of an event, in the user's zone.
 */
export type CalendarEvent = { calendar: CalendarId, calendar_name: string, 
/**
 * The calendar's place in the window's palette.
 */
colour: number, title: string, start: When, 
/**
 * The moment at which it is over, or the last day of an event that takes whole days.
 */
end: When, 
/**
 * False if the calendar leaves its time free.
 */
busy: boolean, location: string | null, notes: string | null, 
/**
 * Where to join the meeting: always http or https.
 */
link: string | null, };

export type CalendarId = string;

export type CalendarKind = "feed" | "file" | "account";

/**
 * What the user gave.
 */
export type CalendarSource = { "address": string } | { "file": string };

export type Call = { id: string, tool: string, arguments: JsonValue, 
/**
 * Absent while the call runs.
 */
outcome: Outcome | null, 
/**
 * Only while it runs.
 */
progress: Progress | null, 
/**
 * The turns of the sub-agents that it started.
 */
children: Array<TurnId>, 
/**
 * How the window shows it. This and `doing` are not stored: its tool adds them when it is shown.
 */
card: Card, 
/**
 * What its line says while it runs.
 */
doing: Text | null, 
/**
 * Whether the receipt already shows what it did. This is not stored either.
 */
in_receipt: boolean, };

export type Candidate = { 
/**
 * A tool goes by the name that its server gave it.
 */
name: string, kind: "skill" | "tool", score: number, built_in: boolean, 
/**
 * A tool's name on the wire, or a skill's command.
 */
key: string, description: string, };

export type CandidateReason = "undone" | "retried" | "regenerated" | "marked_bad" | "tool_errors";

export type Card = { "kind": "line" } | { "kind": "change" } | { "kind": "routine" } | { "kind": "server", server: string, tool: string, } | { "kind": "value" } | { "kind": "memory" } | { "kind": "undo" } | { "kind": "checklist", steps: Array<PlanStep>, } | { "kind": "delegation" } | { "kind": "handoff", agent: string, } | { "kind": "workflow" };

export type CaseCall = { tool: string, arguments: JsonValue, error: string | null, 
/**
 * Whether the error was the case's own fault.
 */
injected: boolean, };

export type CaseCandidate = { turn: TurnId, chat: ChatId, reason: CandidateReason, message: string, 
/**
 * A case in YAML, for the user to correct.
 */
draft: string, };

export type CaseChange = "broken" | "fixed" | "same" | "unmatched";

export type CaseComparison = { id: string, change: CaseChange, before: CaseResult | null, after: CaseResult | null, };

/**
 * One expected call.
 */
export type CaseGoal = { tool: string, called: boolean, 
/**
 * Whether its arguments were right. Absent if there were none to judge.
 */
right: boolean | null, };

export type CaseId = string;

export type CaseResult = { id: string, area: string, held_out: boolean, passed: boolean, right_tools: boolean, 
/**
 * Why it failed.
 */
reasons: Array<Text>, messages: Array<string>, calls: Array<CaseCall>, 
/**
 * Those that were loaded.
 */
skills: Array<string>, reply: string, cost: EvaluationCost, goals: Array<CaseGoal>, expected_skill: string | null, has_faults: boolean, };

/**
 * What happened to one record.
 */
export type Change = { kind: RecordKind, id: string, action: Action, title: string, due: When | null, 
/**
 * The fields that an edit changed.
 */
fields: Array<string>, 
/**
 * What an edit made of a task, as a person would want to check it.
 */
values: Array<FieldChange>, undone: boolean, 
/**
 * The name that a project had before it was given this one.
 */
renamed_from?: string, };

export type Chat = { id: ChatId, title: string, 
/**
 * Kept only in memory, and given no memories.
 */
private: boolean, 
/**
 * A routine's run that the user has not written in. It is reached through its report.
 */
unattended: boolean, 
/**
 * Absent while the chat uses the default model.
 */
model: ModelChoice | null, updated: string, };

/**
 * What a chat has besides its messages.
 */
export type ChatFiles = { 
/**
 * How many files its workspace holds.
 */
count: number, 
/**
 * The first fifty.
 */
files: Array<FileLink>, 
/**
 * The names of the files that are attached to its draft.
 */
unsent: Array<string>, };

export type ChatId = string;

export type Chosen = { kind: ChosenKind, 
/**
 * A tool's or skill's name, a memory's id or a passage's turn.
 */
name: string, 
/**
 * Absent for what was not ranked: a core tool, or one kept from an earlier turn.
 */
score: number | null, };

export type ChosenKind = "tool" | "skill" | "loaded_skill" | "memory" | "passage";

/**
 * How many of the backups have been cleaned.
 */
export type Cleaning = { done: number, total: number, };

export type Clearable = "due" | "time" | "zone" | "start" | "minutes" | "work_at" | "repeat" | "reminders" | "notes" | "project" | "heading" | "tags" | "parent" | "waiting_for";

/**
 * What one call changed.
 */
export type ClientReceipt = { 
/**
 * The name that the app gave itself.
 */
client: string, at: string, receipt: Receipt, };

export type ClientSetup = { 
/**
 * A command for the terminal.
 */
claude_code: string, 
/**
 * The settings file that Claude Desktop, Cursor and most other apps read.
 */
settings_file: string, 
/**
 * Whether the command line was found. If not, the lines have only its name.
 */
is_installed: boolean, };

export type Clock = "twelve_hour" | "twenty_four_hour";

/**
 * Why a column was taken for its field.
 */
export type ColumnBasis = "named" | "guessed" | "chosen" | "unknown";

/**
 * In the order they are read: a status overrules what a completion date implies, and a repeat
 * in words needs the due date.
 */
export type ColumnField = "title" | "notes" | "uid" | "id" | "parent" | "priority" | "completed" | "done" | "status" | "due" | "time" | "start" | "minutes" | "length" | "work_at" | "pinned" | "someday" | "waiting_for" | "repeat" | "original_due" | "time_zone" | "fixed_in" | "reminders" | "project" | "heading" | "project_archived" | "tags" | "created" | "other" | "ignore";

export type Completion = { 
/**
 * What to type, beginning with `/` or `@`.
 */
text: string, 
/**
 * The name for people of a skill or a workflow.
 */
title: string | null, 
/**
 * What may follow it.
 */
hint: string, description: string, };

export type ConflictId = string;

export type ConflictSubject = { "kind": "field", field: SyncField, } | { "kind": "deletion" };

/**
 * An absent value is empty on that side.
 */
export type ConflictValue = { label: Text, here: FieldValue | null, there: FieldValue | null, };

/**
 * What an export holds.
 */
export type Contents = { tasks: number, chats: number, memories: number, files: number, 
/**
 * These take effect only if the user trusts the file.
 */
powers: Array<Power>, };

export type ContextSettings = { 
/**
 * The most tokens that a request may use, however large the model's window.
 */
cap: number, 
/**
 * Writes summaries instead of the chat's own model.
 */
summariser: ModelChoice | null, mask_emails: boolean, mask_phones: boolean, };

/**
 * Each condition means what it does in a `TaskFilter`.
 */
export type Criteria = { view?: View | null, project?: string | null, tag?: string | null, text?: string | null, priority?: Priority | null, statuses?: Array<Status> | null, overdue?: boolean | null, due_in?: DueIn | null, due?: Days | null, sort?: Sort | null, };

/**
 * The currencies in which providers publish their prices.
 */
export type Currency = "dollar" | "yuan";

/**
 * Whether 3/4 is March 4 or 3 April.
 */
export type DateOrder = "month_first" | "day_first";

export type DateReading = { when: When, 
/**
 * The length of a range of times.
 */
minutes: number | null, };

export type DayKind = "off" | "work";

export type DayMark = { day: string, kind: DayKind, 
/**
 * A holiday's name, or "Make-up workday for" and that name.
 */
name: Text, };

/**
 * Both lists are empty unless the user's days follow China's holidays.
 */
export type DayMarks = { days: Array<DayMark>, 
/**
 * The years that have no table, in which Monday to Friday are taken as the workdays.
 */
unknown_years: Array<number>, };

/**
 * A proposal, which changes nothing until it is accepted.
 */
export type DayPlan = { day: string, 
/**
 * Nothing is planned before this time.
 */
from: When, 
/**
 * Whether the day's working hours have all passed.
 */
is_over: boolean, 
/**
 * In order. They take the place of any blocks that their tasks have now.
 */
blocks: Array<PlannedBlock>, left: Array<Unplanned>, };

export type DaySettings = { 
/**
 * Absent to follow the system.
 */
week_start: WeekStart | null, clock: Clock | null, 
/**
 * In order, and never overlapping.
 */
working_hours: Array<Hours>, 
/**
 * How many minutes ahead a task reminds once it is given a time. Absent for no reminder.
 */
default_reminder: number | null, };

export type Days = { from: string | null, to: string | null, };

export type Decision = "allowed" | "approved" | "denied" | "blocked" | "invalid";

export type DefinitionRow = { 
/**
 * Its path. A built-in one's begins with `built-in:`.
 */
id: string, built_in: boolean, 
/**
 * Why it is not in use.
 */
problem: Failure | null, 
/**
 * In lower case with hyphens, as it is typed.
 */
name: string, 
/**
 * Its name for people.
 */
title: Text, 
/**
 * The model reads the English.
 */
description: Text, 
/**
 * What loaded, but may not do what its author meant.
 */
warnings: Array<Text>, };

/**
 * What the shell could set up on this desktop.
 */
export type Desktop = { shortcut: boolean, tray: boolean, 
/**
 * Present on Wayland, unless the shortcut is off.
 */
portal: PortalAnswer | null, 
/**
 * Opens quick add, for the user to bind to a key.
 */
quick_add_command: string | null, };

export type Destination = { "kind": "report", "id": ReportId } | { "kind": "chat", "id": ChatId };

export type DiffKind = "added" | "removed" | "same";

export type DiffLine = { kind: DiffKind, 
/**
 * In the new file, or in the old one if it is removed.
 */
number: number, text: string, };

/**
 * One kind of record, in a backup and here.
 */
export type Difference = { in_backup: number, here: number, 
/**
 * Those that a restore would take away, bring back, and put back as they were.
 */
lost: Sample, regained: Sample, changed: Sample, };

export type DoctorCheck = "provider" | "keychain" | "search_model" | "server" | "hooks" | "sandbox" | "tray" | "shortcut" | "database" | "backups" | "folder";

export type DoctorFinding = { check: DoctorCheck, 
/**
 * Which MCP server.
 */
name: string | null, title: Text, state: Health, 
/**
 * Absent when all is well, as is the suggestion.
 */
code: string | null, message: Text, suggestion: Text | null, };

/**
 * Due dates that are counted from today, whichever day that is.
 */
export type DueIn = "today" | "tomorrow" | "seven_days" | "thirty_days" | "this_month" | "no_date";

export type Effect = "reads" | "writes" | "outside";

export type EvaluationComparison = { before: EvaluationRun, after: EvaluationRun, cases: Array<CaseComparison>, };

export type EvaluationCost = { 
/**
 * To the model.
 */
requests: number, 
/**
 * Of tools.
 */
calls: number, 
/**
 * Includes `cached` and `cache_writes`.
 */
input: number, cached: number, cache_writes: number, 
/**
 * Includes `thinking`.
 */
output: number, thinking: number, milliseconds: number, 
/**
 * Absent if the model has no price in the user's currency.
 */
money: number | null, };

export type EvaluationEstimate = { model: string, address: string, cases: number, requests: number, input: number, output: number, 
/**
 * Absent if the model has no price in the user's currency.
 */
money: number | null, currency: string, };

export type EvaluationId = string;

export type EvaluationPart = "tuning" | "held_out";

export type EvaluationReport = { run: EvaluationRun, cases: Array<CaseResult>, };

export type EvaluationRequest = { 
/**
 * `quick`, `regression`, `adversarial`, `mine`, `all`, or the path of a file or folder. It is
 * `all` if there is a `skill`, and otherwise `quick`, unless it is given.
 */
suite?: string, 
/**
 * The default model, unless it is given.
 */
model?: ModelChoice, 
/**
 * Ids of cases.
 */
only?: Array<string>, part?: EvaluationPart, 
/**
 * Runs only the cases that expect this skill, with this version of it.
 */
skill?: SkillUnderTest, };

export type EvaluationRun = { id: EvaluationId, 
/**
 * Of the cases that have ended.
 */
scorecard: Scorecard, started: string, suite: string, 
/**
 * The skill that was tried in a given version.
 */
skill: string | null, 
/**
 * With `address`, who answered.
 */
model: string, address: string, currency: string, 
/**
 * How many cases were to be run.
 */
total: number, state: EvaluationState, error: Failure | null, };

export type EvaluationState = "running" | "done" | "stopped" | "failed";

export type Event = { "type": "changed", topic: Topic, } | { "type": "turn", chat: ChatId, turn: TurnId, event: TurnEvent, } | { "type": "reminder", task: TaskId, title: string, body: Text, late: boolean, } | { "type": "reveal", task: TaskId, } | { "type": "routine", name: string, body: Text, failed: boolean, destination: Destination, } | { "type": "show", destination: Destination, } | { "type": "warning", topic: Topic, text: Text, } | { "type": "download", model: string, completed: number, total: number, };

export type Evidence = { chat: ChatId, turn: TurnId, 
/**
 * The user's message.
 */
text: string, };

export type ExpectedCall = { step: Text, 
/**
 * Whether it runs only if a later condition holds, or as a fallback.
 */
conditional: boolean, 
/**
 * What is called to take it back, if a later step fails.
 */
compensation: ExpectedTool | null, 
/**
 * What its own approval would show, as far as that is known yet.
 */
preview: Preview | null, 
/**
 * Whether it asks for itself too, when its turn comes.
 */
every_time: boolean, tool: string, source: string | null, arguments: JsonValue, 
/**
 * The arguments that wait on an earlier call. Their templates stand in for them.
 */
unknown: Array<string>, };

export type ExpectedTool = { tool: string, source: string | null, arguments: JsonValue, 
/**
 * The arguments that wait on an earlier call. Their templates stand in for them.
 */
unknown: Array<string>, };

export type ExportOutcome = { exported: number, 
/**
 * What the format could not hold.
 */
warnings: Array<Text>, };

export type Exported = { path: string, bytes: number, 
/**
 * Besides the database.
 */
files: number, 
/**
 * Links, and other things in the data folder that it could not hold.
 */
skipped: Array<string>, };

export type Failure = { 
/**
 * Stable and in snake case, for programs to match on.
 */
code: string, message: Text, suggestion: Text, };

/**
 * One field's old and new value. An absent one was empty.
 */
export type FieldChange = { field: string, label: Text, before: FieldValue | null, after: FieldValue | null, };

/**
 * A date is left for each front end to write in its own way.
 */
export type FieldValue = When | Text;

export type Figures = { 
/**
 * A tool's calls, or the turns that a skill guided.
 */
uses: number, failures: number, 
/**
 * Of the failures.
 */
recoveries: number, 
/**
 * A skill's uses that changed something, and so could be undone.
 */
changed: number, undone: number, median_milliseconds: number | null, slowest_milliseconds: number | null, };

export type FileLink = { 
/**
 * Absolute.
 */
path: string, bytes: number, };

export type FilterId = string;

export type FilterRow = { filter: SavedFilter, 
/**
 * The tasks in its list, open or not.
 */
count: number, };

/**
 * What makes a due time one moment everywhere.
 */
export type Fixed = { 
/**
 * The zone that it repeats in: a name such as `America/New_York`, or an offset such as `+08:00`.
 */
zone: string, 
/**
 * How many seconds ahead of UTC the local time in `due` is.
 */
offset: number, };

/**
 * What the user is looking at, so that "these" and "here" mean something.
 */
export type Focus = { 
/**
 * In words, such as "Today".
 */
view?: string, filter?: TaskFilter, selected?: Array<TaskId>, };

export type ForgetReceipt = { forgotten: Array<MemoryId>, erased: Array<Trace>, 
/**
 * The kinds of place on this computer that still have the words.
 */
left: Array<Trace>, 
/**
 * The user's own records, chats and files that have the words, or had them until ticked.
 */
elsewhere: Array<Mention>, 
/**
 * Files that may have the words, and cannot be changed.
 */
unerasable: Array<Leftover>, 
/**
 * Where it was said or used. A reply there may have put it in other words, so offer to delete them.
 */
chats: Array<Chat>, out_of_reach: Array<Text>, 
/**
 * Whether the backups or the database's unused space are yet to be cleaned.
 */
cleaning: boolean, };

export type Format = "todoist" | "todotxt" | "ical" | "taskwarrior" | "csv" | "markdown" | "ticktick" | "google" | "xlsx";

export type GalleryChoice = { 
/**
 * Its name.
 */
entry: string, 
/**
 * By each field's variable.
 */
values: { [key in string]: string }, 
/**
 * As for any server.
 */
this_run_only?: boolean, };

export type GalleryEntry = { 
/**
 * In English, and no two are alike. The server is named after it.
 */
name: string, 
/**
 * What it is for, in a word or two of English, such as "mail" or "web search".
 */
kind: string, title: Text, about: Text, maker: Text, 
/**
 * What to know before connecting it.
 */
note: Text | null, 
/**
 * The maker's page about it.
 */
documents: string, 
/**
 * This and the headers refer to what the user enters as `${VARIABLE}`, and so never hold it.
 */
endpoint: ServerEndpoint, headers: { [key in string]: string }, 
/**
 * Those that are the same for everyone.
 */
variables: { [key in string]: string }, fields: Array<GalleryField>, signs_in: boolean, 
/**
 * What must be installed for its command to be found.
 */
needs: GalleryRuntime | null, };

/**
 * Something that the user is asked for.
 */
export type GalleryField = { variable: string, kind: GalleryFieldKind, label: Text, hint: Text | null, 
/**
 * The page where it is got.
 */
link: string | null, };

export type GalleryFieldKind = "secret" | "text" | "folder" | "mail_address" | "imap_host" | "smtp_host";

/**
 * An entry, and how it stands on this machine.
 */
export type GalleryOffer = { entry: GalleryEntry, 
/**
 * Its command would not be found.
 */
lacks_program: boolean, added: boolean, };

export type GalleryRuntime = "node" | "uv";

export type Grant = { 
/**
 * Absolute, with no link in it.
 */
path: string, writable: boolean, 
/**
 * Whether its documents can be searched as notes.
 */
indexed: boolean, };

export type HeaderDraft = { name: string, 
/**
 * Absent to keep the value that is saved under this name.
 */
value?: string, };

export type Health = "ok" | "notice" | "broken";

export type Holds = "tasks_and_events" | "events" | "read_only_events" | "feeds_only";

export type HolidaySettings = { 
/**
 * What the user chose. Absent to go by the time zone.
 */
chosen: boolean | null, in_china: boolean, 
/**
 * In order. A year is there twice if an added table corrects the built-in one.
 */
years: Array<HolidayYear>, 
/**
 * This year, if its holidays are followed but no table has them.
 */
missing: number | null, };

export type HolidayYear = { year: number, added: boolean, days_off: number, workdays: number, };

export type HookEvent = "SessionStart" | "UserPromptSubmit" | "PreToolUse" | "PostToolUse" | "SubagentStop" | "Stop" | "SessionEnd";

export type HookFile = { path: string, 
/**
 * Empty if there is no file.
 */
text: string, hooks: Array<HookRow>, problems: Array<HookProblem>, 
/**
 * What turns fail with until the file is corrected.
 */
failure: Failure | null, };

export type HookProblem = { line: number, message: Text, 
/**
 * Whether it makes the whole file unusable. Otherwise only the part named is left out.
 */
fatal: boolean, };

export type HookRow = { event: HookEvent, 
/**
 * Empty if it matches everything.
 */
matcher: string, command: string, 
/**
 * How long it may run.
 */
seconds: number, };

export type Hours = { from: string, until: string, };

export type ImportOutcome = { format: Format, imported: number, 
/**
 * How many tasks were left out because they were already here.
 */
duplicates: number, 
/**
 * The first thousand that seem to be here, whether or not they were added all the same.
 */
twins: Array<Twin>, 
/**
 * How many more there are than `twins` names.
 */
more_twins: number, 
/**
 * Rows that were not imported.
 */
skipped: Array<Problem>, 
/**
 * Rows that were, with something to know.
 */
warnings: Array<Problem>, 
/**
 * How many of the skipped rows are events, which belong in a calendar.
 */
events: number, 
/**
 * New projects and headings that get no task.
 */
empty_places: number, 
/**
 * What a table's columns were taken for.
 */
columns: Array<TableColumn>, 
/**
 * A workbook's sheets, whether or not they were read.
 */
sheets: Array<string>, 
/**
 * The first fifty tasks.
 */
sample: Array<Task>, receipt: Receipt, };

export type ImportRequest = { path: string, 
/**
 * Says what would happen, and saves nothing.
 */
dry_run: boolean, format?: Format, 
/**
 * Needed only for a file whose dates can be read either way.
 */
date_order?: DateOrder, 
/**
 * Tasks to add although they seem to be here already.
 */
add_twins?: TwinChoice, 
/**
 * What a table's columns are, where the user does not agree with what was found.
 */
columns?: { [key in string]: ColumnField }, 
/**
 * The only sheet of a workbook to import.
 */
sheet?: string, };

export type Imported = { trusted: boolean, 
/**
 * What was here before, files and all.
 */
kept: Backup, tasks: number, chats: number, memories: number, files: number, 
/**
 * These take effect only if the user trusts the file.
 */
powers: Array<Power>, };

export type ImportedServer = { id: string, name: string, 
/**
 * Names the secrets that the keychain did not take, which last for this run only.
 */
warning: Failure | null, };

export type Inspection = { 
/**
 * In order. Empty once they are too old to be kept.
 */
requests: Array<Sent>, turn: Totals, chat: Totals, currency: string, };

export type InstalledBundle = { name: string, author: string, version: string, 
/**
 * Other contents get another folder and so another command, which ends what was allowed before.
 */
folder: string, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyPlace = "none" | "keychain" | "this_run" | "missing" | "unreadable";

export type Language = "en" | "zh";

export type Leftover = { path: string, name: string, 
/**
 * Whether it is in the data folder. Any other file is the user's to delete.
 */
can_delete: boolean, };

export type ListPrice = { currency: Currency, 
/**
 * When the figures were taken from `source`.
 */
date: string, source: string, 
/**
 * From the shortest requests to the longest.
 */
tiers: Array<PriceTier>, peak: PeakHours | null, };

export type LocalModels = { base_url: string, models: Array<OllamaModel>, suggested: string, };

export type Memory = { id: MemoryId, text: string, state: MemoryState, source: MemorySource, 
/**
 * Who typed or proposed it.
 */
origin: Actor, 
/**
 * Where it was proposed, while that chat and turn exist.
 */
chat: ChatId | null, turn: TurnId | null, 
/**
 * From 0 to 1. It is highest for the user's own words.
 */
confidence: number, 
/**
 * When its text was last set.
 */
updated: string, 
/**
 * When a pending one is dropped.
 */
expires: string | null, 
/**
 * Given to every turn, relevant or not.
 */
pinned: boolean, last_used: string | null, 
/**
 * The saved memory that a pending one may repeat or contradict.
 */
replaces: Replaced | null, 
/**
 * The memories that it took the place of. They are never recalled, and can be brought back.
 */
replaced: Array<Replaced>, 
/**
 * The tool whose result the model had read when it proposed this. It may have come from there.
 */
after_tool: string | null, 
/**
 * For a suggestion: the messages that led to it, oldest first.
 */
evidence: Array<Evidence>, };

export type MemoryId = string;

export type MemorySettings = { 
/**
 * When off, nothing is recalled, proposed or suggested. What is saved stays.
 */
enabled: boolean, suggestions: boolean, 
/**
 * The most memories that a turn is given, from 1 to 20.
 */
count: number, 
/**
 * The most tokens that they may take, from 20 to 4,000.
 */
tokens: number, };

export type MemorySource = "typed" | "chat" | "suggestion";

export type MemoryState = "pending" | "saved";

export type Mention = { 
/**
 * What to tick it by.
 */
id: string, 
/**
 * As in a [`Trace`].
 */
place: string, label: Text, 
/**
 * Empty where the label says it all.
 */
name: string, 
/**
 * The words, with what is around them.
 */
excerpt: string, erased: boolean, };

export type MessageId = string;

export type Misfit = "no_room" | "too_late";

export type ModelChoice = { 
/**
 * A saved provider's id.
 */
provider: string, model: string, };

export type ModelDownload = { publisher: string, licence: string, 
/**
 * In bytes, with the search model if that is still to come.
 */
size: number, 
/**
 * The free bytes that getting it ready needs.
 */
space_needed: number, 
/**
 * The address or folder that it would be fetched from.
 */
source: string, };

export type Moment = { id: TaskId, title: string, at: When, 
/**
 * Whether the task was completed then, rather than added.
 */
completed: boolean, };

export type MonthOfUse = { total: Totals, 
/**
 * By ISO day; only days with some use.
 */
days: { [key in string]: Totals }, models: { [key in string]: Totals }, 
/**
 * By chat id. The chat may be gone; the empty id is for private chats and use outside any.
 */
chats: { [key in string]: Totals }, };

/**
 * Where tasks are moved to, when what that takes differs from one task to the next.
 */
export type MoveTarget = "today" | "upcoming" | { "day": string } | { "rescheduled": string } | { "time": string } | "out_of_parent";

export type NamedProblem = { task: TaskLink | null, error: Failure, };

export type NewSkill = { name: string, 
/**
 * When to use it.
 */
description: string, 
/**
 * What to do, in Markdown.
 */
instructions: string, };

export type NoteFolder = { path: string, indexed: number, 
/**
 * The documents in it, skipped ones included.
 */
total: number, running: boolean, skipped: Array<SkippedNote>, 
/**
 * Why the folder itself could not be indexed.
 */
error: Failure | null, };

/**
 * How Factotum names itself at a sign-in. Approvals are tied to how this is written, so a field
 * that was added later is left out while it has its default.
 */
export type OAuthClient = { 
/**
 * From a registration made by hand. Its secret, if any, is the variable `OAUTH_CLIENT_SECRET`.
 */
client_id: string | null, 
/**
 * The port of `http://127.0.0.1:PORT/callback`, if the registration fixes one.
 */
port: number | null, 
/**
 * Whether that address has `localhost` instead. Servers compare it letter by letter.
 */
localhost?: boolean, 
/**
 * Where the user has published a client metadata document.
 */
document?: string, };

export type OfferedCalendar = { href: string, name: string, 
/**
 * Whether tasks' times can be published to it.
 */
is_writable: boolean, };

/**
 * A project, a list on the server, or the two of one name.
 */
export type OfferedList = { 
/**
 * The empty name stands for the Inbox.
 */
project: string, is_here: boolean, is_there: boolean, is_read_only: boolean, 
/**
 * Whether it is synced already, in which case nothing is counted.
 */
is_synced: boolean, 
/**
 * How many tasks its first sync would send, would bring, and would find on both sides.
 */
to_send: number, to_bring: number, on_both: number, };

export type OllamaModel = { name: string, 
/**
 * Whether it can call tools.
 */
tools: boolean, };

/**
 * How a tool call ended, for the person. The model gets its data separately.
 */
export type Outcome = { 
/**
 * One plain line, such as "Added “Pay rent”, due Friday".
 */
line: Text, 
/**
 * The tasks that the call touched or found.
 */
tasks: Array<TaskLink>, 
/**
 * The start of a result that is worth reading, as plain text.
 */
text: string | null, 
/**
 * The handle of a result that was too large to send whole.
 */
offloaded: MessageId | null, 
/**
 * The files that the call made or changed.
 */
files: Array<FileLink>, 
/**
 * Why a search left out each file that it did, wholly or in part.
 */
unread?: Array<Text>, 
/**
 * How the calls that it made in its turn ended: the first of them, and all that cannot be undone.
 */
inner: Array<Outcome>, 
/**
 * As `data:` URLs.
 */
images: Array<string>, error: Failure | null, 
/**
 * The server that the tool belongs to.
 */
source: string | null, 
/**
 * Whether it may have done something that Undo cannot take back.
 */
irreversible: boolean, };

/**
 * What the sidebar shows. Counts are of open tasks.
 */
export type Overview = { today: number, overdue: number, upcoming: number, inbox: number, someday: number, waiting: number, all: number, 
/**
 * In the user's order.
 */
projects: Array<ProjectRow>, tags: Array<TagRow>, filters: Array<FilterRow>, };

export type OwnCase = { id: CaseId, 
/**
 * The `id` in its text.
 */
name: string, text: string, 
/**
 * Why it cannot be read, as can happen when forgetting has taken words out of it.
 */
problem: Failure | null, };

/**
 * A price that the user typed.
 */
export type OwnPrice = { 
/**
 * Absent if it is in whatever currency the user's sign stands for.
 */
currency: Currency | null, 
/**
 * When it was typed, if that was recorded.
 */
date: string | null, input: number, 
/**
 * Absent if a cache hit costs the same as other input.
 */
cached: number | null, 
/**
 * Absent if a write to the cache costs the same as other input.
 */
cache_write: number | null, output: number, };

export type Passage = { chat: ChatId, title: string, turn: TurnId, text: string, score: number, };

/**
 * The hours, from Monday to Friday, in which the whole price is charged.
 */
export type PeakHours = { 
/**
 * Each pair is a start and an end.
 */
hours_utc: Array<[number, number]>, share_otherwise: number, };

export type Period = { from: string, to: string, added: number, completed: number, };

export type Permission = "allow" | "ask" | "deny";

/**
 * It is kept in the keychain, and cannot be printed.
 */
export type PhoneAddress = { service: string, address: string, 
/**
 * Empty if there is none.
 */
secret: string, 
/**
 * The user's yes to an address that has no encryption.
 */
allow_plain_http: boolean, };

export type PhoneConnection = { service: string, host: string, options: PhoneOptions, 
/**
 * If it is not, the address is known only until Factotum quits.
 */
address_saved: boolean, 
/**
 * Whether reminders are sent ahead. An old ntfy server could not take them back.
 */
sends_ahead: boolean, 
/**
 * Why the last message could not be sent.
 */
error: Failure | null, };

export type PhoneOptions = { reminders: boolean, routines: boolean, 
/**
 * Without them, a message says only that there is a reminder or a result.
 */
words: boolean, };

/**
 * What would leave this computer. Nothing is sent to make it.
 */
export type PhonePreview = { host: string, 
/**
 * Where a phone subscribes, for a service that it subscribes to.
 */
topic: string | null, 
/**
 * The same, as a link that opens ntfy's app for Android.
 */
android_link: string | null, 
/**
 * How many coming reminders would be sent at once, for the service to hold.
 */
sent_ahead: number, samples: Array<PhoneSample>, };

export type PhoneSample = { title: string, body: string, 
/**
 * The whole body of its request, but for a signature.
 */
request: string, };

export type PhoneService = { id: string, name: Text, 
/**
 * What its addresses look like.
 */
example: string, help: Text, 
/**
 * What it may ask for besides the address.
 */
secret: SecretUse | null, 
/**
 * Whether it can hold a reminder until its time, so that it comes while the computer sleeps.
 */
schedules: boolean, };

export type PhoneStatus = { 
/**
 * Absent if nothing is sent.
 */
connection: PhoneConnection | null, 
/**
 * How many reminders the service is holding until their time.
 */
held: number, };

/**
 * A recognised part of the line. `start` and `end` count UTF-16 units, as JavaScript does.
 */
export type Phrase = { kind: PhraseKind, start: number, end: number, text: string, };

export type PhraseKind = "due" | "repeat" | "length" | "work" | "reminder" | "someday" | "project" | "tag" | "priority" | "lead_in";

/**
 * Where dragged tasks land in the manual order.
 */
export type Place = { "before": TaskId } | { "after": TaskId };

export type Plan = { steps: Array<PlanStep>, 
/**
 * The turn that last changed it.
 */
turn: TurnId, };

export type PlanStatus = "open" | "doing" | "done";

export type PlanStep = { text: string, status: PlanStatus, };

export type PlannedBlock = { task: TaskId, title: string, start: When, end: When, };

/**
 * On Wayland the app only suggests keys, through a portal. The desktop and its user decide.
 */
export type PortalAnswer = { "state": "missing" } | { "state": "asking" } | { "state": "declined" } | { "state": "no_keys" } | { "state": "bound", keys: string, };

/**
 * Something that would run, or reach a folder or a server, without asking.
 */
export type Power = { kind: PowerKind, 
/**
 * Its command, address, path or name.
 */
what: string, };

export type PowerKind = "hook" | "server" | "provider" | "folder" | "writable_folder" | "skill_folder" | "calendar_file" | "sync_account" | "allowed_tool" | "routine";

export type Preferences = { 
/**
 * Absent to follow the system.
 */
language: Language | null, theme: Theme | null, date_order: DateOrder | null, 
/**
 * Standing instructions for the assistant.
 */
instructions: string, 
/**
 * The global shortcut for quick add; empty for none.
 */
shortcut: string, start_at_login: boolean, 
/**
 * Whether the user has been asked about starting at login, or has chosen without being asked.
 */
start_at_login_offered: boolean, 
/**
 * How long the audit log is kept.
 */
activity_days: number, 
/**
 * Whether the first-run screen has been finished or skipped.
 */
welcomed: boolean, };

export type Preset = { id: string, name: string, 
/**
 * Empty where the user must give one.
 */
base_url: string, needs_key: boolean, 
/**
 * The page on which to make a key.
 */
key_url: string | null, suggested_model: string | null, 
/**
 * The address for accounts in mainland China, whose keys work only there.
 */
china_base_url: string | null, };

/**
 * What a call would do, in the form that a person can judge.
 */
export type Preview = { "kind": "file", path: string, hunks: Array<Array<DiffLine>>, new: boolean, loses_formatting: boolean, } | { "kind": "shell", command: string, network: boolean, confined: boolean, writable: Array<string>, } | { "kind": "page", url: string, from: string | null, } | { "kind": "routine", action: RoutineAction, name: string, message: string, timing: Timing, };

export type PriceSheet = { 
/**
 * The currency that the user's sign stands for, if providers use it too.
 */
currency: Currency | null, models: Array<PricedModel>, };

/**
 * The price of all of a request whose input is longer than `above` tokens.
 */
export type PriceTier = { above: number, input: number, 
/**
 * Absent if a cache hit costs the same as other input.
 */
cached: number | null, 
/**
 * Absent if a write to the cache costs the same as other input.
 */
cache_write: number | null, output: number, };

export type PricedModel = { model: string, 
/**
 * Absent for a price of the user's that holds at every provider.
 */
seller: string | null, 
/**
 * What the user calls the seller. Empty if it is not known.
 */
provider: Text, own: OwnPrice | null, 
/**
 * What holds when the user has given no price.
 */
listed: ListPrice | null, 
/**
 * Whether each reply says what it cost.
 */
reports_cost: boolean, is_local: boolean, 
/**
 * Whether the monthly limit can count it.
 */
is_counted: boolean, };

/**
 * Ordered most urgent first.
 */
export type Priority = "high" | "medium" | "low";

export type Problem = { 
/**
 * 0 if it is about the whole file.
 */
line: number, reason: Text, };

export type Progress = { message: string | null, 
/**
 * From 0 to 1, where the total is known.
 */
fraction: number | null, };

export type ProjectColour = "red" | "orange" | "yellow" | "green" | "teal" | "blue" | "purple" | "pink";

export type ProjectCount = { 
/**
 * Empty for tasks with no project.
 */
project: string, total: number, done: number, };

export type ProjectEdit = { "action": "create" } | { "action": "rename", to: string, } | { "action": "set_colour", colour: ProjectColour | null, } | { "action": "move", before: string | null, } | { "action": "archive" } | { "action": "unarchive" } | { "action": "delete" } | { "action": "add_heading", heading: string, } | { "action": "rename_heading", heading: string, to: string, } | { "action": "remove_heading", heading: string, } | { "action": "move_heading", heading: string, index: number, };

export type ProjectRow = { open: number, name: string, archived: boolean, headings: Array<string>, colour?: ProjectColour, 
/**
 * Its place in the user's order. Those without one follow the others, by name.
 */
position?: number, };

export type ProviderDraft = { 
/**
 * The saved provider being edited. With no new key, its stored key is used.
 */
id?: string, preset: string, name?: string, base_url: string, model: string, key?: string, 
/**
 * Absent to keep those of the provider being edited.
 */
headers?: Array<HeaderDraft>, 
/**
 * The Anthropic workspace that its requests are made in.
 */
workspace?: string, 
/**
 * Keeps the key and the headers' values in memory, for when there is no keychain.
 */
this_run_only?: boolean, window?: number, 
/**
 * The user's word that the model runs on this computer.
 */
local?: boolean, 
/**
 * Whether it is asked as a small model. Absent to go by its size.
 */
small?: boolean, };

export type Providers = { presets: Array<Preset>, saved: Array<SavedProvider>, 
/**
 * The built-in models that are on this computer.
 */
built_in: Array<ModelChoice>, default: ModelChoice | null, 
/**
 * The model that the `FACTOTUM_*` variables name, which overrides the rest.
 */
environment: string | null, };

export type Purpose = "reply" | "summary";

export type Question = { id: number, chat: ChatId, turn: TurnId, asker: Actor, } & ({ "kind": "approval", tool: string, source: string | null, arguments: JsonValue, private: Array<Sensitive>, preview: Preview | null, 
/**
 * What agreeing is called, if not "Allow once".
 */
verb: Text | null, every_time: boolean, 
/**
 * Whether the very same call has already acted outside in this turn.
 */
repeated: boolean, } | { "kind": "spend", spent: number, limit: number, currency: string, uncounted: Uncounted | null, } | { "kind": "form", source: string, message: string, schema: JsonValue, } | { "kind": "link", source: string, message: string, url: string, } | { "kind": "confirm", workflow: string, calls: Array<ExpectedCall>, } | { "kind": "choice", question: Text, choices: Array<Text>, is_approval: boolean, });

export type QuickAddLine = { text: string, 
/**
 * Phrases that the user turned back into plain text.
 */
literal?: Array<string>, 
/**
 * What the open list implies, for whatever the line does not say.
 */
defaults?: TaskFields, 
/**
 * No preview was seen, so a line that would have no title is kept whole as its title.
 */
pasted?: boolean, };

export type QuickAddPreview = { 
/**
 * Not saved: its id is 0, and its title may be empty.
 */
task: TaskRow, phrases: Array<Phrase>, };

/**
 * What one command or turn really wrote.
 */
export type Receipt = { 
/**
 * Absent when nothing changed.
 */
batch: BatchId | null, count: number, 
/**
 * The first fifty.
 */
changes: Array<Change>, 
/**
 * Whether all of it is undone.
 */
undone: boolean, undone_count: number, 
/**
 * The first fifty that the last Undo or Redo left as they are, because they had changed since.
 */
kept: Array<Change>, 
/**
 * Whether a turn made changes that the journal no longer has.
 */
expired: boolean, };

export type RecordKind = "task" | "project" | "filter" | "report" | "file" | "conflict";

export type Reliability = { name: string, kind: "skill" | "tool", 
/**
 * How often it was expected.
 */
expected: number, coverage: number, argument_accuracy: number, recovery: number, 
/**
 * The product of the three.
 */
score: number, };

export type Reminder = { "kind": "before", minutes: number, } | { "kind": "at", at: When, } | { "kind": "before_work", minutes: number, } | { "kind": "fixed", at: When, offset: number, };

export type Replaced = { id: MemoryId, text: string, };

/**
 * Each number is the count of a `TaskFilter` over all statuses, so a list
 * with the same filter holds exactly the tasks behind it.
 */
export type Report = { days: Days, 
/**
 * Tasks `active` in these days; the three breakdowns are of the same tasks.
 */
total: number, by_status: { [key in Status]?: number }, by_priority: { [key in Priority]?: number }, by_project: Array<ProjectCount>, added: number, 
/**
 * `completed` in these days, with the status done.
 */
completed: number, 
/**
 * Open tasks that were `overdue` when the report was made, whatever the days.
 */
overdue: number, 
/**
 * Days, weeks, months or years, as suits the range.
 */
series: Array<Period>, oldest_open: Array<Moment>, timeline: Timeline, };

export type ReportId = string;

export type Restored = { restored: Backup, 
/**
 * What was there before. It is absent only if the database had gone.
 */
kept: Backup | null, 
/**
 * The newer backups that could not be used, when the latest good one was asked for.
 */
passed_over: Array<Backup>, };

/**
 * The outcome of an undo or a redo.
 */
export type Reversal = { batch: BatchId, count: number, 
/**
 * The first fifty.
 */
changes: Array<Change>, 
/**
 * Records that were changed again since, and so were left as they are.
 */
kept: Array<Change>, };

export type Route = { 
/**
 * The skill that would be loaded unasked.
 */
skill: string | null, 
/**
 * Best first.
 */
candidates: Array<Candidate>, 
/**
 * How many of the first candidates are worth sending.
 */
relevant: number, };

export type Routine = { id: RoutineId, enabled: boolean, timing: Timing, last: RoutineRun | null, 
/**
 * Why its skill or workflow would not start now. The store does not know, and leaves it empty.
 */
problem: Failure | null, name: string, 
/**
 * A prompt, or a skill's or workflow's slash command.
 */
message: string, 
/**
 * In the user's words, such as "every weekday at 8".
 */
schedule: string, 
/**
 * For each run. Absent for the usual limit.
 */
max_tokens: number | null, 
/**
 * For each run, where the model has a price.
 */
max_cost: number | null, };

export type RoutineAction = "add" | "change" | "pause" | "resume" | "delete";

/**
 * What the user decides about a routine.
 */
export type RoutineDraft = { name: string, 
/**
 * A prompt, or a skill's or workflow's slash command.
 */
message: string, 
/**
 * In the user's words, such as "every weekday at 8".
 */
schedule: string, 
/**
 * For each run. Absent for the usual limit.
 */
max_tokens: number | null, 
/**
 * For each run, where the model has a price.
 */
max_cost: number | null, };

export type RoutineId = string;

export type RoutineRun = { chat: ChatId, turn: TurnId, started: string, state: TurnState, error: Failure | null, report: ReportId | null, };

export type Sample = { count: number, 
/**
 * Of the newest few.
 */
names: Array<string>, };

export type SavedFilter = { id: FilterId, name: string, view?: View | null, project?: string | null, tag?: string | null, text?: string | null, priority?: Priority | null, statuses?: Array<Status> | null, overdue?: boolean | null, due_in?: DueIn | null, due?: Days | null, sort?: Sort | null, };

export type SavedProvider = { id: string, name: string, preset: string, base_url: string, model: string, key: KeyPlace, 
/**
 * The names of its extra headers.
 */
headers: Array<string>, header_values: KeyPlace, 
/**
 * The Anthropic workspace that its requests are made in.
 */
workspace: string | null, 
/**
 * In tokens, where the user knows better than the provider tells.
 */
window: number | null, 
/**
 * The user's word that the model runs on this computer.
 */
local: boolean, 
/**
 * Whether it is asked as a small model. Absent to go by its size.
 */
small: boolean | null, };

export type SavedReport = { id: ReportId, title: string, created: string, 
/**
 * Absent from a routine's report, which is all words.
 */
report: Report | null, 
/**
 * Markdown written by a model or a workflow.
 */
summary: string | null, 
/**
 * The routine's run that wrote it.
 */
chat: ChatId | null, };

/**
 * Rates are from 0 to 1.
 */
export type Score = { cases: number, passed: number, completion: number, tool_accuracy: number, argument_accuracy: number, recovery: number, 
/**
 * How many expected calls `argument_accuracy` is over.
 */
arguments_judged: number, 
/**
 * How many cases `recovery` is over.
 */
recoveries_judged: number, cost: EvaluationCost, };

export type Scorecard = { 
/**
 * `tuning` and `held_out`.
 */
parts: { [key in string]: Score }, areas: { [key in string]: Score }, 
/**
 * Each tool and skill that a case expects, weakest first.
 */
tools: Array<Reliability>, cases: number, passed: number, completion: number, tool_accuracy: number, argument_accuracy: number, recovery: number, 
/**
 * How many expected calls `argument_accuracy` is over.
 */
arguments_judged: number, 
/**
 * How many cases `recovery` is over.
 */
recoveries_judged: number, cost: EvaluationCost, };

export type SearchModel = { 
/**
 * As [`Event::Download`] names it.
 */
name: string, 
/**
 * In every state but `ready`, search goes by keywords.
 */
state: SearchModelState, 
/**
 * The download's size in bytes.
 */
size: number, 
/**
 * The address or folder that it would be fetched from.
 */
source: string, 
/**
 * Whether the user chose that source.
 */
source_is_chosen: boolean, 
/**
 * Where it is kept.
 */
folder: string, 
/**
 * Whether it is taking up memory now.
 */
loaded: boolean, 
/**
 * How many texts wait for their vectors.
 */
pending: number, 
/**
 * Why the last download failed, or why the model could not be read.
 */
problem: Failure | null, };

export type SearchModelState = "absent" | "declined" | "downloading" | "ready";

export type SecretUse = "token" | "signed_body" | "signed_address";

export type Sensitive = "secret" | "card" | "national_id" | "email" | "phone";

export type Sent = { account: Account, 
/**
 * Exactly the JSON that the provider received, indented.
 */
body: string, };

export type ServerDraft = { 
/**
 * The saved server being edited.
 */
id?: string, name: string, endpoint: ServerEndpoint, 
/**
 * A command's environment, and what `${NAME}` stands for. Those left out are removed.
 */
variables?: Array<VariableDraft>, 
/**
 * Sent with each request to a URL. Those left out are removed.
 */
headers?: Array<VariableDraft>, 
/**
 * This and the next two stay as they are if absent: on, not trusted and 10 for a new server.
 */
enabled?: boolean, trusted?: boolean, timeout_seconds?: number, 
/**
 * Keeps new secrets in memory, for when saving fails with `keychain_unavailable`.
 */
this_run_only?: boolean, };

/**
 * How a server is reached. In `args` and `url`, `${NAME}` stands for a variable.
 */
export type ServerEndpoint = { "kind": "command", command: string, args: Array<string>, cwd: string | null, } | { "kind": "url", url: string, oauth: OAuthClient | null, };

export type ServerFile = { 
/**
 * Such as "Claude Desktop".
 */
app: string, path: string, servers: number, };

/**
 * One server in a file. Nothing has been saved or run.
 */
export type ServerPreview = { 
/**
 * Chooses it for the import, for as long as the file says what is shown here.
 */
key: string, name: string, 
/**
 * None if it cannot be imported.
 */
endpoint: ServerEndpoint | null, variables: Array<VariableView>, headers: Array<VariableView>, 
/**
 * It would take the place of the saved server of this name.
 */
replaces: boolean, 
/**
 * Why it cannot be imported, or will not connect as it is.
 */
problem: Failure | null, };

/**
 * `workspace` is what `${workspaceFolder}` stands for in a server that belongs to no project.
 */
export type ServerSource = { "kind": "text", text: string, workspace?: string, } | { "kind": "file", path: string, workspace?: string, };

export type ServerState = "disabled" | "idle" | "connecting" | "connected" | "needs_sign_in" | "failed";

/**
 * What came of connecting to a draft once.
 */
export type ServerTest = { failure: Failure | null, tools: Array<ServerTool>, log: Array<string>, };

export type ServerTool = { 
/**
 * As the server gave it.
 */
name: string, 
/**
 * As the model, permissions and the audit log know it.
 */
wire_name: string, title: string | null, description: string, 
/**
 * The server's own claim.
 */
read_only: boolean, };

export type ServerView = { id: string, name: string, endpoint: ServerEndpoint, bundle: InstalledBundle | null, variables: Array<VariableView>, headers: Array<VariableView>, enabled: boolean, 
/**
 * Whether to believe it when it says that a tool only reads.
 */
trusted: boolean, timeout_seconds: number, state: ServerState, 
/**
 * The cause and the fix, when it has failed or needs a sign-in.
 */
failure: Failure | null, signed_in: boolean, 
/**
 * As of its last connection, which may have been in an earlier run.
 */
tools: Array<ServerTool>, prompts: number, resources: number, 
/**
 * Its latest lines, oldest first, with secrets masked.
 */
log: Array<string>, };

export type SetAside = { id: SetAsideId, skill: string, text: string, reason: SetAsideReason, at: string, };

export type SetAsideId = string;

export type SetAsideReason = "replaced" | "tried";

export type Settings = { preferences: Preferences, language: Language, date_order: DateOrder, day: DaySettings, week_start: WeekStart, 
/**
 * Absent if neither the user nor the locale says.
 */
clock: Clock | null, 
/**
 * The system's locale, such as `en-GB`.
 */
locale: string, 
/**
 * The assistant's clock, in the user's zone.
 */
now: When, desktop: Desktop, data_folder: string, version: string, };

/**
 * How many of a skill's uses go to the new version.
 */
export type Share = "none" | "tenth" | "half" | "all";

/**
 * Estimated tokens.
 */
export type Shares = { system: number, definitions: number, summary: number, history: number, results: number, 
/**
 * The clock, the selection, memories, recalled passages and the skill.
 */
briefing: number, };

export type Side = "here" | "there";

export type SkillFile = { 
/**
 * The whole of `SKILL.md`.
 */
text: string, 
/**
 * The other files in the skill's folder.
 */
files: Array<string>, };

export type SkillFolder = { path: string, 
/**
 * The user's skills folder, which is always on.
 */
own: boolean, 
/**
 * A folder that is off is only offered: nothing in it has been read.
 */
on: boolean, 
/**
 * Why it could not be read to its end.
 */
problem: Failure | null, };

export type SkillImport = { imported: Array<SkillRow>, skipped: Array<SkippedSkill>, };

export type SkillRow = { 
/**
 * The path of its `SKILL.md`. A built-in one's begins with `built-in:`.
 */
id: string, 
/**
 * The folder's name, for a skill that failed to load.
 */
name: string, 
/**
 * What to type after `/`.
 */
command: string, alias: string | null, argument_hint: string | null, description: string, 
/**
 * Its name for people.
 */
title: Text, 
/**
 * What it does, in a sentence for people.
 */
summary: Text, source: SkillSource, 
/**
 * The user's switch.
 */
enabled: boolean, 
/**
 * Loaded, enabled and not shadowed.
 */
active: boolean, 
/**
 * The id of the skill that is used in its place.
 */
shadowed_by: string | null, user_invocable: boolean, model_invocable: boolean, 
/**
 * Every trigger phrase: the file's, then the user's.
 */
triggers: Array<string>, 
/**
 * The user's own trigger phrases.
 */
phrases: Array<string>, 
/**
 * Why it failed to load.
 */
problems: Array<Failure>, warnings: Array<SkillWarning>, };

/**
 * In order of precedence.
 */
export type SkillSource = "own" | "folder" | "built_in";

export type SkillUnderTest = { 
/**
 * As it is typed after `/`.
 */
name: string, 
/**
 * The whole of `SKILL.md`.
 */
text: string, };

export type SkillVersion = "old" | "new";

/**
 * Advice about a skill that did load.
 */
export type SkillWarning = { kind: SkillWarningKind, message: Text, };

export type SkillWarningKind = "no_description" | "too_long" | "no_occasion" | "collides" | "shadowed" | "alias_taken" | "name_mismatch";

export type SkippedNote = { path: string, reason: Failure, };

export type SkippedSkill = { name: string, reason: Failure, };

export type Sort = "manual" | "priority" | "due" | "newest";

export type Spending = { 
/**
 * The sign of the currency that costs are added up in.
 */
currency: string, 
/**
 * What one unit of another currency is worth in that one. Without it, nothing is converted.
 */
rates: { [key in Currency]?: number }, 
/**
 * By model, at every provider.
 */
prices: { [key in string]: OwnPrice }, 
/**
 * By seller, and then by model.
 */
prices_at: { [key in string]: { [key in string]: OwnPrice } }, monthly_limit: number | null, 
/**
 * Whether work that nobody attends is kept from a model that the limit cannot count. It is false
 * for a limit from an earlier version, so that an upgrade stops no routine or script.
 */
is_strict: boolean, 
/**
 * The first day of a month in which the user chose to go past the limit.
 */
waived: string | null, 
/**
 * By a model's id, the first day of a month in which the user let it go uncounted.
 */
uncounted: { [key in string]: string }, 
/**
 * The seller and model that the limit last could not count, for Settings to ask its price.
 */
last_uncounted: [string, string] | null, };

export type Statistic = { name: string, 
/**
 * The server that a tool belongs to.
 */
source: string | null, 
/**
 * A tool's calls, or the turns that a skill guided.
 */
uses: number, failures: number, 
/**
 * Of the failures.
 */
recoveries: number, 
/**
 * A skill's uses that changed something, and so could be undone.
 */
changed: number, undone: number, median_milliseconds: number | null, slowest_milliseconds: number | null, };

/**
 * The most used first.
 */
export type Statistics = { tools: Array<Statistic>, skills: Array<Statistic>, };

export type Status = "open" | "doing" | "done" | "cancelled";

export type Step = { "kind": "reasoning", text: string, } | { "kind": "text", text: string, } | { "kind": "notice", text: string, } | { "kind": "call" } & Call;

export type StepKind = "tool" | "prompt" | "agent" | "ask";

export type StepState = "waiting" | "running" | "done" | "skipped" | "failed" | "recovered" | "unknown" | "compensated" | "not_run" | "planned";

export type SyncAnswer = "keep" | "accept";

export type SyncChoices = { projects: Array<string>, 
/**
 * The `href` of each calendar to show.
 */
calendars: Array<string>, 
/**
 * Whether projects, lists and calendars that appear later are synced too.
 */
takes_new: boolean, 
/**
 * The `href` of the calendar that tasks' times are published to.
 */
blocks_calendar: string | null, };

export type SyncConflict = { id: ConflictId, task: TaskId, title: string, at: string, subject: ConflictSubject, 
/**
 * The side whose change is not in effect. For a deletion, it is the side that deleted.
 */
waiting: Side, 
/**
 * Empty for a deletion.
 */
values: Array<ConflictValue>, };

export type SyncCounts = { 
/**
 * How many tasks were added, changed or deleted here.
 */
pulled: number, 
/**
 * How many were on the server.
 */
pushed: number, 
/**
 * How many conflicts wait for the user, earlier ones too.
 */
conflicts: number, };

export type SyncField = "title" | "notes" | "priority" | "status" | "due" | "repeat" | "start" | "minutes" | "work" | "waiting_for" | "reminders" | "heading" | "position" | "tags" | "project" | "parent";

export type SyncLogin = { address: string, user: string, 
/**
 * Absent to use the one that this process was started with.
 */
password: string | null, 
/**
 * The user's yes to an address that has no encryption.
 */
allow_plain_http: boolean, };

export type SyncOffer = { holds: Holds, 
/**
 * Empty if the service holds no tasks.
 */
lists: Array<OfferedList>, calendars: Array<OfferedCalendar>, 
/**
 * As they are now, or everything for a new account.
 */
choices: SyncChoices, };

/**
 * Projects go by their names, and the Inbox by the empty one.
 */
export type SyncQuestion = { "kind": "lists_gone", projects: Array<string>, } | { "kind": "deletions", 
/**
 * How many tasks would be deleted here, because the server no longer has them.
 */
here: number, 
/**
 * How many would be deleted on the server, because they are no longer here.
 */
there: number, projects: Array<string>, 
/**
 * The first of those that would be deleted here.
 */
sample: Array<TaskId>, restored: boolean, 
/**
 * Of all the tasks, so that an answer counts only for those that were asked about.
 */
digest: string, };

/**
 * What one sync changed here.
 */
export type SyncReceipt = { at: string, receipt: Receipt, };

export type SyncService = { id: string, name: Text, 
/**
 * Absent for one that people run on a server of their own, or that has no CalDAV for us.
 */
address: string | null, holds: Holds, 
/**
 * Where to find the address, the user name and the password.
 */
help: Text, };

export type SyncStatus = { state: AccountState, 
/**
 * Absent if sync is off.
 */
account: AccountView | null, running: boolean, synced: string | null, 
/**
 * Why the last sync failed.
 */
error: Failure | null, 
/**
 * Sync has stopped, and changes no task until this is answered.
 */
question: SyncQuestion | null, 
/**
 * The first of the tasks that the question would delete here.
 */
question_tasks: Array<TaskLink>, 
/**
 * What the last sync left out, while it synced the rest.
 */
problems: Array<NamedProblem>, conflicts: number, 
/**
 * How many open tasks in the Inbox do not sync, since their deleted project was left out.
 */
withheld: number, 
/**
 * The first of them.
 */
withheld_tasks: Array<TaskLink>, 
/**
 * Whether the user has something to do or to know.
 */
needs_attention: boolean, };

export type TableColumn = { 
/**
 * As the header has it. One with no name of its own has its number, as in `#3`.
 */
name: string, field: ColumnField, basis: ColumnBasis, 
/**
 * Its first value.
 */
example: string, };

export type TagRow = { name: string, open: number, };

export type Task = { id: TaskId, title: string, notes: string, priority: Priority, status: Status, 
/**
 * Local time. Unless it is `fixed`, 09:00 stays 09:00 wherever the user is.
 */
due: When | null, fixed: Fixed | null, 
/**
 * Where its repeat had this occurrence before it was moved, in the zone that it repeats in.
 */
original_due: When | null, start: string | null, someday: boolean, 
/**
 * How long it takes.
 */
minutes: number | null, 
/**
 * When to work on it, apart from when it is due. It always has a time.
 */
work_at: When | null, 
/**
 * Whether planning leaves `work_at` alone, as it does when a person chose it.
 */
pinned: boolean, 
/**
 * The person who has to act next.
 */
waiting_for: string | null, 
/**
 * An RRULE.
 */
repeat: string | null, repeat_after_completion: boolean, reminders: Array<Reminder>, project: string | null, heading: string | null, tags: Array<string>, parent: TaskId | null, created: string, completed: string | null, 
/**
 * The task's place in the manual order.
 */
position: number, 
/**
 * What other apps know the task by.
 */
uid: string, };

export type TaskEdit = { status?: Status, add_tags?: Array<string>, remove_tags?: Array<string>, 
/**
 * Adds a line; notes replaces all
 */
append_notes?: string, 
/**
 * Move dates by "2 days", "-1 hour"
 */
shift?: string, 
/**
 * Skip one occurrence of a repeat
 */
skip?: boolean, 
/**
 * Out of Today until this day
 */
snooze_until?: string, 
/**
 * Fields to empty
 */
clear?: Array<Clearable>, 
/**
 * In the user's language, without the date
 */
title?: string, 
/**
 * Only if the user gave one
 */
priority?: Priority, 
/**
 * YYYY-MM-DD, YYYY-MM-DDTHH:MM, or the user's own words ("fri 3pm", "明天")
 */
due?: string, 
/**
 * The day to begin, written like due
 */
start?: string, 
/**
 * Its length. A meeting has one
 */
minutes?: number, 
/**
 * A time to work on it, if not at due
 */
work_at?: string, 
/**
 * Planning keeps work_at
 */
pinned?: boolean, 
/**
 * RRULE or words ("every other Tuesday")
 */
repeat?: string, 
/**
 * Like due, or "30 minutes before". A due time reminds by itself
 */
reminders?: Array<string>, notes?: string, project?: string, heading?: string, tags?: Array<string>, 
/**
 * Id of the task that this is a subtask of
 */
parent?: TaskId, someday?: boolean, 
/**
 * A person
 */
waiting_for?: string, };

export type TaskFields = { 
/**
 * In the user's language, without the date
 */
title?: string, 
/**
 * Only if the user gave one
 */
priority?: Priority, 
/**
 * YYYY-MM-DD, YYYY-MM-DDTHH:MM, or the user's own words ("fri 3pm", "明天")
 */
due?: string, 
/**
 * The day to begin, written like due
 */
start?: string, 
/**
 * Its length. A meeting has one
 */
minutes?: number, 
/**
 * A time to work on it, if not at due
 */
work_at?: string, 
/**
 * Planning keeps work_at
 */
pinned?: boolean, 
/**
 * RRULE or words ("every other Tuesday")
 */
repeat?: string, 
/**
 * Like due, or "30 minutes before". A due time reminds by itself
 */
reminders?: Array<string>, notes?: string, project?: string, heading?: string, tags?: Array<string>, 
/**
 * Id of the task that this is a subtask of
 */
parent?: TaskId, someday?: boolean, 
/**
 * A person
 */
waiting_for?: string, };

/**
 * Conditions that must all hold. Ranges of days include both ends.
 */
export type TaskFilter = { view?: View, 
/**
 * When absent: open and doing, or done and cancelled in the Done view.
 */
statuses?: Array<Status>, priority?: Priority, 
/**
 * The empty name stands for tasks with no project.
 */
project?: string, tag?: string, parent?: TaskId, 
/**
 * Leaves out the subtasks that the list shows under their parents.
 */
top_level?: boolean, 
/**
 * Words to find in titles and notes.
 */
text?: string, overdue?: boolean, 
/**
 * Those that take up no time yet, and are not for someday.
 */
unscheduled?: boolean, due?: Days, due_in?: DueIn, added?: Days, completed?: Days, 
/**
 * Added or completed in these days.
 */
active?: Days, };

export type TaskGroup = { 
/**
 * `overdue` or `today` in Today, a day in Upcoming and Done, a person in Waiting, a
 * heading in a project; otherwise empty.
 */
key: string, count: number, };

export type TaskId = string;

export type TaskLink = { id: TaskId, title: string, };

export type TaskPage = { tasks: Array<TaskRow>, total: number, 
/**
 * Consecutive runs of the whole list, not only of this page.
 */
groups: Array<TaskGroup>, };

export type TaskQuery = { filter: TaskFilter, 
/**
 * When absent: best match for a search, latest first in Done, oldest first for what is
 * overdue in Today or by the filter, otherwise manual.
 */
sort?: Sort, 
/**
 * Orders the tasks into [`TaskPage::groups`] first.
 */
grouped?: boolean, offset?: number, limit?: number, };

export type TaskRole = "block" | "deadline";

/**
 * A task with what a list shows beside it.
 */
export type TaskRow = { repeat_text: Text | null, parent_title: string | null, subtasks: number, subtasks_closed: number, id: TaskId, title: string, notes: string, priority: Priority, status: Status, 
/**
 * Local time. Unless it is `fixed`, 09:00 stays 09:00 wherever the user is.
 */
due: When | null, fixed: Fixed | null, 
/**
 * Where its repeat had this occurrence before it was moved, in the zone that it repeats in.
 */
original_due: When | null, start: string | null, someday: boolean, 
/**
 * How long it takes.
 */
minutes: number | null, 
/**
 * When to work on it, apart from when it is due. It always has a time.
 */
work_at: When | null, 
/**
 * Whether planning leaves `work_at` alone, as it does when a person chose it.
 */
pinned: boolean, 
/**
 * The person who has to act next.
 */
waiting_for: string | null, 
/**
 * An RRULE.
 */
repeat: string | null, repeat_after_completion: boolean, reminders: Array<Reminder>, project: string | null, heading: string | null, tags: Array<string>, parent: TaskId | null, created: string, completed: string | null, 
/**
 * The task's place in the manual order.
 */
position: number, 
/**
 * What other apps know the task by.
 */
uid: string, };

/**
 * One appearance of a task. A task with a working time and a deadline has two.
 */
export type TaskTime = { role: TaskRole, start: When, 
/**
 * The same as `start` for a deadline.
 */
end: When, 
/**
 * A later occurrence of a repeat, which is not a task of its own yet.
 */
is_foreseen: boolean, task: Task, };

/**
 * A sentence in English and in Chinese. Both are kept, so that a stored message follows a later
 * change of language, and the compiler refuses a sentence that has only one.
 */
export type Text = { en: string, zh: string, };

export type Theme = "light" | "dark";

/**
 * Which of the other places that hold a memory's words lose them too.
 */
export type Ticked = "all" | { "only": Array<string> };

export type Timeline = { 
/**
 * When the first and the last of the report's tasks were created.
 */
earliest: When | null, latest: When | null, 
/**
 * The latest additions and completions, newest first.
 */
recent: Array<Moment>, };

/**
 * A schedule, for a person to check.
 */
export type Timing = { words: Text, 
/**
 * Absent while the routine is off, and once its schedule has ended.
 */
next: When | null, };

export type ToolEntry = { 
/**
 * On the wire; what the other commands take.
 */
name: string, 
/**
 * As its server spells it.
 */
title: string, 
/**
 * Its server, unless it is built in.
 */
source: string | null, description: string, effect: Effect, permission: Permission, 
/**
 * The user's own trigger phrases.
 */
phrases: Array<string>, };

/**
 * Which part of the data changed.
 */
export type Topic = "tasks" | "calendars" | "sync" | "phone" | "chats" | "settings" | "activity" | "servers" | "skills" | "memories" | "usage" | "folders" | "hooks" | "agents" | "workflows" | "routines" | "evaluation" | "backups" | "all";

export type Totals = { requests: number, 
/**
 * Includes `cached` and `cache_writes`.
 */
input: number, cached: number, cache_writes: number, 
/**
 * Includes `thinking`.
 */
output: number, thinking: number, milliseconds: number, 
/**
 * In the user's currency, of the requests that can be counted in it.
 */
cost: number, 
/**
 * What was spent besides `cost`, in a currency that has no exchange rate.
 */
dollars: number, yuan: number, 
/**
 * Requests to a model with no price.
 */
unpriced: number, 
/**
 * Whether some counts are ours, because the provider gave none.
 */
estimated: boolean, };

export type Trace = { 
/**
 * A table's or a folder's name, for programs.
 */
place: string, 
/**
 * The same for people, such as "Messages".
 */
label: Text, count: number, 
/**
 * For the user's own records and files: the first few, by name.
 */
names: Array<string>, };

export type Trial = { id: TrialId, 
/**
 * Its command.
 */
skill: string, 
/**
 * The whole of the new `SKILL.md`.
 */
text: string, share: Share, started: string, 
/**
 * The evaluations of the old version and then the new, as far as the last comparison got.
 */
runs: Array<EvaluationId>, };

export type TrialFigures = { old: Figures, new: Figures, };

export type TrialId = string;

/**
 * One message from the user and all that came of it.
 */
export type Turn = { id: TurnId, chat: ChatId, message: string, attached: Array<Attached>, steps: Array<Step>, state: TurnState, error: Failure | null, receipt: Receipt, 
/**
 * Whether to say that nothing changed, because a change was asked for, tried or claimed and
 * none was made. It is worked out when the turn is shown.
 */
lacks_change: boolean, model: string, 
/**
 * The skill that guided it.
 */
skill: string | null, 
/**
 * Which version of it, if it was on trial.
 */
skill_version?: SkillVersion, 
/**
 * The agent that last held it, unless the assistant did.
 */
agent: string | null, 
/**
 * The first of the turns that it replaces once it has succeeded. Until then they are kept.
 */
replaces: TurnId | null, 
/**
 * What the user has typed in place of its message, and not sent yet.
 */
edit: string | null, started: string, };

export type TurnEvent = { "type": "started" } | { "type": "text", text: string, } | { "type": "reasoning", text: string, } | { "type": "tool_call", id: string, name: string, arguments: JsonValue, } | { "type": "tool_result", id: string, name: string, outcome: Outcome, } | { "type": "progress", id: string, progress: Progress, } | { "type": "question", question: Question, } | { "type": "answered" } | { "type": "ended" };

export type TurnId = string;

/**
 * What the cards under a reply show. A memory that is forgotten or declined leaves every list.
 */
export type TurnMemories = { 
/**
 * Sent to the model, by recall or by its own search.
 */
given: Array<Memory>, 
/**
 * Proposed or suggested in this turn: still pending, or saved since.
 */
proposed: Array<Memory>, 
/**
 * The model was asked to forget these, and the user has yet to confirm.
 */
to_forget: Array<Memory>, };

export type TurnState = "running" | "done" | "stopped" | "failed";

/**
 * A task of the file that seems to be here already.
 */
export type Twin = { 
/**
 * Its place among the file's tasks. A line may hold several.
 */
row: number, line: number, title: string, project: string | null, due: When | null, 
/**
 * The task that it was taken for.
 */
same_as: TaskId, };

export type TwinChoice = "all" | { "rows": Array<number> };

/**
 * A model whose cost the monthly limit cannot count.
 */
export type Uncounted = { model: string, 
/**
 * The currency of its price, which has no exchange rate. Absent if it has no price.
 */
priced_in: Currency | null, 
/**
 * Whether the answer is no where nobody can be asked.
 */
is_strict: boolean, };

export type UnknownTable = { columns: Array<TableColumn>, sheets: Array<string>, };

export type Unplanned = { task: TaskId, title: string, minutes: number, reason: Misfit, 
/**
 * Accepting the plan takes away the block that an earlier plan gave it.
 */
loses_block: boolean, };

/**
 * A file to send with a message.
 */
export type Upload = { name: string, 
/**
 * In base64.
 */
data: string, };

export type VariableDraft = { name: string, 
/**
 * If absent, the stored one is kept. A secret is not kept for another command or origin:
 * that fails with `secret_needed`.
 */
value?: string, 
/**
 * If absent, it is judged by the name and the value. A header is always secret.
 */
secret?: boolean, };

export type VariableView = { name: string, 
/**
 * Never a secret's.
 */
value: string | null, secret: boolean, 
/**
 * The user has yet to enter it.
 */
missing: boolean, 
/**
 * The keychain is locked or unavailable, so whether it still has the secret is not known.
 */
unreadable: boolean, };

/**
 * The sidebar's lists. They leave out archived projects.
 */
export type View = "today" | "upcoming" | "inbox" | "someday" | "waiting" | "all" | "done";

export type WeekStart = "monday" | "saturday" | "sunday";

/**
 * A wall-clock date or time in the years 1 to 9999. It has no zone, so 09:00 stays 09:00 across
 * daylight saving and travel. A day sorts before the times of that day, as its text does.
 */
export type When = string;

export type WorkflowRun = { 
/**
 * The call, in the run's turn, that it carries out.
 */
call: string, workflow: string, dry_run: boolean, steps: Array<WorkflowStep>, };

export type WorkflowStep = { 
/**
 * The step's own, then `#2` for a loop's second round, and `:fallback` or `:undo`.
 */
id: string, title: Text, kind: StepKind, irreversible: boolean, state: StepState, 
/**
 * What happened, or why it failed.
 */
line: Text | null, };

/**
 * A write's result, with its receipt.
 */
export type Written<T> = { value: T, receipt: Receipt, };
