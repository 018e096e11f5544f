import type { Translation } from '../../../core/messages/catalogue.ts';
import type { en } from './en.ts';

export const ko: Translation<typeof en> = {
  answering: '답변',
  task: '질문에 답하기',
  answered: '질문에 답했고 아무것도 바꾸지 않았습니다.',
  notAnswered: '질문에 답하지 못했습니다.',
  question: '질문',
  answer: '답변',
  noSuchFile: '답변에 {path} 파일이 없거나, git에 더 이상 남아 있지 않습니다.',
  goOn: '이어서 하려면: zeus follow-up {run} "바꿀 내용". 질문이면 --question을 붙이세요.',
  help: {
    run: '코드에 관한 질문에 에이전트가 답하게 합니다. 아무것도 설치하거나 실행하거나 바꾸지 않습니다',
    dir: '저장소, 그 안의 폴더 또는 저장소 주소',
    base: '이 브랜치, 태그 또는 커밋에 관해 묻습니다(기본값: 디스크의 파일)',
  },
};
