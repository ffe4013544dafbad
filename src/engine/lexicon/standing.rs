//! How public a word is. The build script packs this for each word of `rules/vocabulary/`.

/// In how many independent families of public packages a word occurs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    #[default]
    None,
    One,
    Few,
    Several,
    Many,
    Most,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum English {
    #[default]
    No,
    Rare,
    Common,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub usage: Usage,
    pub english: English,
    /// Whether it is also a given name or a surname.
    pub is_name: bool,
    pub is_descriptive: bool,
}

const USAGES: [Usage; 6] = [Usage::None, Usage::One, Usage::Few, Usage::Several, Usage::Many, Usage::Most];
const ENGLISH: [English; 3] = [English::No, English::Rare, English::Common];

#[allow(dead_code, reason = "only the build script packs")]
impl Usage {
    pub fn in_sources(count: u32) -> Usage {
        match count {
            0 => Usage::None,
            1 => Usage::One,
            2..5 => Usage::Few,
            5..10 => Usage::Several,
            10..30 => Usage::Many,
            _ => Usage::Most,
        }
    }
}

#[allow(dead_code, reason = "only the build script packs")]
impl English {
    /// From the smallest size of SCOWL that has the word.
    pub fn in_size(size: u32) -> English {
        if size <= 35 { English::Common } else { English::Rare }
    }
}

impl Standing {
    #[allow(dead_code, reason = "only the build script packs")]
    pub const DESCRIPTIVE: Standing =
        Standing { usage: Usage::Most, english: English::No, is_name: false, is_descriptive: true };

    #[allow(dead_code, reason = "only the build script packs")]
    pub fn packed(self) -> u8 {
        self.usage as u8
            | (self.english as u8) << 3
            | u8::from(self.is_name) << 5
            | u8::from(self.is_descriptive) << 6
    }

    pub fn unpacked(bits: u8) -> Standing {
        let (usage, english) = (USAGES[bits as usize & 7], ENGLISH[bits as usize >> 3 & 3]);
        Standing { usage, english, is_name: bits >> 5 & 1 == 1, is_descriptive: bits >> 6 & 1 == 1 }
    }
}
