//! Which model is used, down to its bytes.

use std::borrow::Cow;

use serde::Deserialize;

pub struct Model {
    /// Its name on Hugging Face.
    pub name: &'static str,
    pub(crate) revision: &'static str,
    pub(crate) tokenizer: Part,
    pub(crate) weights: Part,
}

/// Files of one revision of a model on Hugging Face.
#[derive(Clone, Debug, Deserialize)]
pub struct Release {
    pub repository: String,
    pub revision: String,
    pub files: Vec<Part>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Part {
    pub name: Cow<'static, str>,
    pub size: u64,
    pub sha256: Cow<'static, str>,
}

impl Release {
    /// A name for its folder.
    pub fn id(&self) -> String {
        format!("{}-{:.8}", self.repository.replace('/', "--"), self.revision)
    }

    /// The download's size in bytes.
    pub fn size(&self) -> u64 {
        self.files.iter().map(|part| part.size).sum()
    }
}

impl Model {
    pub const CURRENT: &Self = &Self {
        name: "ibm-granite/granite-embedding-107m-multilingual",
        revision: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
        tokenizer: Part {
            name: Cow::Borrowed("tokenizer.json"),
            size: 9_081_382,
            sha256: Cow::Borrowed(
                "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78",
            ),
        },
        weights: Part {
            name: Cow::Borrowed("model.safetensors"),
            size: 214_000_232,
            sha256: Cow::Borrowed(
                "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
            ),
        },
    };

    /// Vectors made under different ids cannot be compared.
    pub fn id(&self) -> String {
        self.release().id()
    }

    /// The download's size in bytes.
    pub fn size(&self) -> u64 {
        self.parts().iter().map(|part| part.size).sum()
    }

    pub fn release(&self) -> Release {
        Release {
            repository: self.name.to_owned(),
            revision: self.revision.to_owned(),
            files: self.parts().map(Part::clone).into(),
        }
    }

    pub(crate) fn parts(&self) -> [&Part; 2] {
        [&self.tokenizer, &self.weights]
    }
}
