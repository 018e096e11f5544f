/** Tells a repository's address from the path of a folder. */
export const isGitUrl = (text: string) =>
  /^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:)[^\p{Cc}]+$/u.test(text);
