/** By the workflow's name: its description, and that of each input. */
export const shippedInKorean: Record<string, Record<string, string>> = {
  'update-dependencies': {
    description: '의존성을 올리고, 그 때문에 깨진 곳을 고칩니다.',
    command: '의존성을 올리는 명령. 비워 두면 프로젝트의 잠금 파일을 보고 고릅니다.',
  },
  'review-branch': {
    description: '지금 브랜치를 여러 관점에서 리뷰하고, 하나의 보고서로 모읍니다. 아무것도 바꾸지 않습니다.',
    against: '이 브랜치가 병합될 브랜치',
    angles: '리뷰할 관점. 한 줄에 하나씩 적습니다.',
  },
  'raise-tests': {
    description: '폴더에서 테스트가 가장 부족한 곳을 찾아 테스트를 씁니다.',
    folder: '대상 폴더',
    most: '다룰 파일의 최대 개수',
  },
  'mend-flaky-test': {
    description: '테스트를 여러 번 돌려 가끔 실패하는 테스트를 찾고, 원인을 고칩니다.',
    command: '테스트를 실행하는 명령',
    times: '실행할 횟수',
  },
};
