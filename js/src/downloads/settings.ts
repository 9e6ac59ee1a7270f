export { settingsFile as settingsOf } from "../store/settings-file";
