import type { Translation } from '../../../core/messages/catalogue.ts';
import type { en } from './en.ts';

export const ko: Translation<typeof en> = {
  badIssue: '이슈 번호나 주소를 입력하세요.',
  nothingAsked: '바꿀 내용을 쓰거나 이슈를 지정하세요.',
  issueElsewhere: '그 이슈는 {address}의 것이고, 이 저장소는 {own}입니다.',
  uncommittedAndBase: '변경은 디스크의 파일이나 기준 커밋 중 하나에서 시작합니다. 둘 중 하나만 지정하세요.',
  withoutUncommitted:
    '이 변경은 마지막 커밋에서 시작했고, 커밋하지 않은 {files}의 작업은 빠져 있습니다. 포함하려면 --uncommitted로 시작하세요.',
  noSuchIssue: '{own}에 {number}번 이슈가 없습니다.',
  nothingChanged: '바뀐 것이 없습니다.',
  noChecks: 'Zeus가 아는 검사가 저장소에 없습니다. {configFile}에 지정하세요.',
  makePlan: '변경을 작업으로 나누기',
  noPlan: '계획을 만들지 못해 하나의 작업으로 진행합니다. {reason}',
  askPlan: '이 계획대로 진행할까요?',
  carryOut: '진행',
  reservedKey: '섹션 이름으로 {key}은(는) 쓸 수 없습니다. 앞에 번호를 붙이세요.',
  appDoesNotStart: '앱이 시작되지 않습니다: {cause}',
  notPictured: '바뀐 페이지를 모두 캡처하지는 못했습니다. {cause}',
  answer: '답변',
  request: '요청',
  summary: '에이전트의 요약',
  plan: '계획',
  onBranch: '브랜치: {branch}',
  toApply: '내 체크아웃에 가져오려면: zeus apply {run}',
  toPush: '풀 리퀘스트를 여는 명령: zeus push {run}',
  inChat: 'change 바꿀 내용 또는 #이슈번호',
  help: {
    run: '요청이나 이슈를 받아 새 브랜치에서 변경합니다. -는 표준 입력에서 요청을 읽습니다',
    dir: '저장소, 그 안의 폴더 또는 저장소 주소',
    issue: '이 이슈를 요청으로 삼습니다',
    base: '시작할 브랜치, 태그 또는 커밋(기본값: HEAD)',
    branch: '새 브랜치의 이름',
    plan: '먼저 플래너가 작업으로 나누게 합니다',
    uncommitted: '커밋하지 않은 내용을 포함해 디스크의 파일에서 시작합니다',
  },
};
